import Foundation
import PlacesDB

/// Reads the default feed's JSON, and GeoJSON.
struct JSONFeed {
  private static let listNames = ["locations", "features", "places"]

  let reader: GeoReader

  /// Foundation's values take many times the room of their text, so a long list is parsed a run at a time.
  func read(_ bytes: UnsafeRawBufferPointer, firstLine: Int) throws {
    try bytes.checkUTF8()
    let outline = try JSONOutline(bytes, firstLine: firstLine)
    guard !outline.isCutShort else { throw PlacesError(.invalidInput, "the JSON is not valid: it ends too soon") }
    let keys = outline.lists.keys.sorted()
    let key = Self.listNames.lazy.compactMap { name in keys.first { $0.lowercased() == name } }.first
    guard let list = outline.rootList ?? key.flatMap({ outline.lists[$0] }), let first = list.runs.first,
      let last = list.runs.last
    else {
      return try read(single: Self.parse([bytes[...]], of: bytes), line: firstLine)
    }
    let opening = bytes[..<first.lowerBound]
    let closing = bytes[last.upperBound...]
    _ = try Self.parse([opening, closing], of: bytes)
    var lines = list.lines[...]
    for run in list.runs {
      let entries = try Self.parse([opening.suffix(1), bytes[run], closing.prefix(1)], of: bytes, line: lines.first)
      for entry in entries as? [Any] ?? [] {
        try read(entry: entry as? [String: Any] ?? [:], line: Int(lines.popFirst() ?? 1))
      }
    }
  }

  /// The parts of the text, joined. `line` is where they start.
  private static func parse(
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

  private func read(single root: Any, line: Int) throws {
    let object = root as? [String: Any] ?? [:]
    guard object["type"] != nil || Self.value(of: .latitude, in: object) != nil else {
      throw PlacesError(.invalidInput, "the JSON has no \"locations\" list, and is not GeoJSON")
    }
    try read(entry: object, line: line)
  }

  private func read(entry: [String: Any], line: Int) throws {
    guard entry["geometry"] != nil || entry["geometries"] != nil || entry["type"] != nil && entry["coordinates"] != nil
    else {
      return try reader.addLocation(line: line, name: Self.name(in: entry)) {
        try CoordinateText.coordinate(
          latitude: Self.text(Self.value(of: .latitude, in: entry)),
          longitude: Self.text(Self.value(of: .longitude, in: entry)))
      }
    }
    let properties = entry["properties"] as? [String: Any] ?? [:]
    let geometry = entry["geometry"].map { $0 as? [String: Any] ?? [:] } ?? entry
    // Google Takeout puts a saved place that it has no position for at 0, 0, and says so in a comment.
    let saysNoLocation = properties.contains {
      $0.lowercased() == "comment" && ($1 as? String)?.lowercased().contains("no location") == true
    }
    if saysNoLocation, let point = try? Self.position(geometry["coordinates"]), point.latitude == 0,
      point.longitude == 0
    {
      return try reader.skip(
        line: line, name: Self.name(in: properties), because: "its comment says that it has no location")
    }
    try read(geometry: geometry, name: Self.name(in: properties), line: line)
  }

  private func read(geometry: [String: Any], name: String?, line: Int) throws {
    let coordinates = geometry["coordinates"] as? [Any] ?? []
    switch geometry["type"] as? String {
    case "Point":
      try reader.addLocation(line: line, name: name) { try Self.position(coordinates) }
    case "MultiPoint":
      for point in coordinates { try reader.addLocation(line: line, name: name) { try Self.position(point) } }
    case let kind? where kind == "LineString" || kind == "MultiLineString":
      for points in kind == "LineString" ? [coordinates] : coordinates {
        for point in points as? [Any] ?? [points] { try reader.addRoutePoint(line: line) { try Self.position(point) } }
        try reader.endSegment()
      }
    case "GeometryCollection":
      for member in geometry["geometries"] as? [[String: Any]] ?? [] {
        try read(geometry: member, name: name, line: line)
      }
    case let kind:
      try reader.skip(
        line: line, name: name, because: kind.map { "a \($0.prefix(30)) is not a point" } ?? "it has no geometry")
    }
  }

  /// GeoJSON puts the longitude first.
  private static func position(_ value: Any?) throws -> Coordinate {
    let parts = value as? [Any] ?? []
    return try CoordinateText.coordinate(latitude: text(parts.dropFirst().first), longitude: text(parts.first))
  }

  /// Takeout keeps the name one level down, under `location`.
  private static func name(in object: [String: Any]) -> String? {
    let value = value(of: .title, in: object)
    guard let inner = value as? [String: Any] else { return text(value) }
    return text(inner["name"] ?? inner["Business Name"] ?? inner["address"] ?? inner["Address"])
  }

  private static func value(of column: Column, in object: [String: Any]) -> Any? {
    let keys = object.keys.filter { !(object[$0] is NSNull) }.sorted()
    return column.matches(in: keys.map(Column.plain)).first.flatMap { object[keys[$0]] }
  }

  private static func text(_ value: Any?) -> String? {
    guard let number = value as? NSNumber else { return value as? String }
    // A long number arrives as a decimal, whose `doubleValue` is not the nearest.
    if number is NSDecimalNumber { return number.stringValue }
    // JSON's true and false arrive as numbers of type char.
    return number.objCType.pointee == UInt8(ascii: "c") ? "\(number.boolValue)" : number.doubleValue.plainText
  }
}
