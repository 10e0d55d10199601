import Foundation
import PlacesDB

// The default feed's JSON, and GeoJSON.

extension GeoDocument {
  mutating func readJSON(_ bytes: ArraySlice<UInt8>) throws {
    _ = try String(utf8: bytes)
    let outline = try JSONOutline(bytes)
    let root: Any
    do {
      root = try JSONSerialization.jsonObject(with: Data(bytes))
    } catch {
      let cause = (error as NSError).userInfo[NSDebugDescriptionErrorKey] as? String ?? "it cannot be parsed"
      throw PlacesError(.invalidInput, "the JSON is not valid: \(outline.isCutShort ? "it ends too soon" : cause)")
    }
    let object = root as? [String: Any] ?? [:]
    let listKey = ["locations", "features", "places"].lazy.compactMap { name in
      object.keys.first { $0.lowercased() == name }
    }.first
    guard let entries = (listKey.flatMap { object[$0] } ?? root) as? [Any] else {
      guard object["type"] != nil || Self.value(of: .latitude, in: object) != nil else {
        throw PlacesError(.invalidInput, "the JSON has no \"locations\" list, and is not GeoJSON")
      }
      return read(entry: object, line: 1)
    }
    let lines = outline.elementLines[listKey ?? ""] ?? []
    for (index, entry) in entries.enumerated() {
      read(entry: entry as? [String: Any] ?? [:], line: index < lines.count ? lines[index] : 1)
    }
  }

  private mutating func read(entry: [String: Any], line: Int) {
    guard entry["geometry"] != nil || entry["geometries"] != nil || entry["type"] != nil && entry["coordinates"] != nil
    else {
      return addLocation(line: line, name: Self.name(in: entry)) {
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
      return skip(line: line, name: Self.name(in: properties), because: "its comment says that it has no location")
    }
    read(geometry: geometry, name: Self.name(in: properties), line: line)
  }

  private mutating func read(geometry: [String: Any], name: String?, line: Int) {
    let coordinates = geometry["coordinates"] as? [Any] ?? []
    switch geometry["type"] as? String {
    case "Point":
      addLocation(line: line, name: name) { try Self.position(coordinates) }
    case "MultiPoint":
      for point in coordinates { addLocation(line: line, name: name) { try Self.position(point) } }
    case let kind? where kind == "LineString" || kind == "MultiLineString":
      for points in kind == "LineString" ? [coordinates] : coordinates {
        for point in points as? [Any] ?? [points] { addRoutePoint(line: line) { try Self.position(point) } }
        endSegment()
      }
    case "GeometryCollection":
      for member in geometry["geometries"] as? [[String: Any]] ?? [] { read(geometry: member, name: name, line: line) }
    case let kind:
      skip(line: line, name: name, because: kind.map { "a \($0.prefix(30)) is not a point" } ?? "it has no geometry")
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
