import Foundation
import PlacesDB

/// Reads a JSON list of places, and GeoJSON.
struct JSONFeed {
  private static let listNames = ["locations", "features", "places"]

  private let reader: GeoReader
  private let keys = JSONKeys()

  init(for reader: GeoReader) { self.reader = reader }

  /// Foundation's values take many times the room of their text, so a long list is parsed a run at a time.
  func read(_ bytes: UnsafeRawBufferPointer, firstLine: Int) throws {
    if let fault = PlacesError.notText(bytes) { throw fault }
    // The outline comes first, since it stops at a limit without reading the rest.
    let outline = try JSONOutline(bytes, firstLine: firstLine, limits: reader.limits)
    guard !bytes.isBrokenUTF8 else { throw PlacesError.notUTF8 }
    guard !outline.isCutShort else { throw PlacesError(.invalidInput, "the JSON is not valid: it ends too soon") }
    let keys = outline.lists.keys.sorted()
    let key = Self.listNames.lazy.compactMap { name in keys.first { $0.lowercased() == name } }.first
    let list = outline.rootList ?? key.flatMap { outline.lists[$0] }
    // A file without polygons is read on, to tell what it does hold.
    if reader.readsPolygons,
      try GeoJSONPolygons.read(bytes, lines: list?.lines ?? [], firstLine: firstLine, for: reader)
    {
      return
    }
    guard let list, let first = list.runs.first, let last = list.runs.last else {
      return try read(single: Self.parse([bytes[...]], of: bytes), text: JSONText(bytes[...]), line: firstLine)
    }
    let opening = bytes[..<first.lowerBound]
    let closing = bytes[last.upperBound...]
    try GeoJSONReader.checkReferenceSystem(of: Self.parse([opening, closing], of: bytes) as? [String: Any] ?? [:])
    var lines = list.lines[...]
    for run in list.runs {
      let entries = try Self.parse([opening.suffix(1), bytes[run], closing.prefix(1)], of: bytes, line: lines.first)
      var texts = (reader.keepsCells ? JSONText(bytes[run]).items : [])[...]
      for entry in entries as? [Any] ?? [] {
        try read(entry: entry as? [String: Any] ?? [:], text: texts.popFirst(), line: Int(lines.popFirst() ?? 1))
      }
    }
  }

  /// The parts of the text, joined. `line` is where they start.
  static func parse(
    _ parts: [Slice<UnsafeRawBufferPointer>], of whole: UnsafeRawBufferPointer, line: Int32? = nil
  ) throws -> Any {
    guard parts.map(\.count).reduce(0, +) <= Feed.greatestByteCount else { throw PlacesError.entryTooLarge }
    let text = parts.reduce(into: Data()) { $0.append(contentsOf: UnsafeRawBufferPointer(rebasing: $1)) }
    if let value = try? JSONSerialization.jsonObject(with: text) { return value }
    // The parser's message gives a position, which is only true of the whole text.
    var cause = line.map { "there is a fault at or soon after line \($0)" }
    do {
      if whole.count <= Feed.greatestByteCount { _ = try JSONSerialization.jsonObject(with: Data(whole)) }
    } catch {
      cause = (error as NSError).userInfo[NSDebugDescriptionErrorKey] as? String
    }
    throw PlacesError(.invalidInput, "the JSON is not valid: \(cause ?? "it cannot be parsed")")
  }

  private func read(single root: Any, text: JSONText, line: Int) throws {
    let object = root as? [String: Any] ?? [:]
    guard object["type"] as? String != "Topology" else {
      throw PlacesError(.invalidInput, "it is TopoJSON, which is not read; convert it to GeoJSON")
    }
    let headings = object.keys.sorted().prefix(TableStart.greatestColumnCount).map(Heading.init)
    guard object["type"] != nil || headings.contains(where: { $0.mention != nil }) else {
      let seen = headings.listed
      throw PlacesError(.invalidInput, "the JSON has no \"locations\" list, and is not GeoJSON; its keys are \(seen)")
    }
    try read(entry: object, text: text, line: line)
  }

  private func read(entry: [String: Any], text: JSONText?, line: Int) throws {
    guard entry["geometry"] != nil || entry["geometries"] != nil || entry["type"] != nil && entry["coordinates"] != nil
    else {
      try reader.beginEntry { text?.members ?? [] }
      return try reader.addLocation(line: line, name: keys.name(in: entry)) { try keys.coordinate(in: entry) }
    }
    try reader.beginEntry {
      let id = text?.members.filter { $0.name == "id" } ?? []
      return (text?["properties"]?.members ?? []) + id
    }
    try GeoJSONReader(reader: reader, line: line).read(feature: entry, keys: keys)
  }
}
