import Foundation
import PlacesDB

/// Reads one feature or geometry of GeoJSON, which puts the longitude first.
struct GeoJSONReader {
  /// WGS 84, and the national systems that stay within a metre or two of it.
  private static let referenceSystems = Set("crs84 crs83 4326 4979 4258 4269 4283 7844 4167 4171 4617 4674 6668".words)

  let reader: GeoReader
  let line: Int

  /// Older GeoJSON may be in any system, and says so.
  static func checkReferenceSystem(of object: [String: Any]) throws {
    let properties = (object["crs"] as? [String: Any])?["properties"] as? [String: Any]
    try checkReferenceSystem(named: JSONKeys.text(properties?["name"] ?? properties?["code"] ?? properties?["href"]))
  }

  static func checkReferenceSystem(named name: String?) throws {
    guard let name,
      !referenceSystems.contains(name.lowercased().split { $0 == ":" || $0 == "/" }.last.map(String.init) ?? "")
    else { return }
    throw PlacesError(.invalidInput, "its coordinates are in \(name.prefix(60)); export it in WGS 84 (EPSG:4326)")
  }

  func read(feature: [String: Any], keys: JSONKeys) throws {
    let properties = feature["properties"] as? [String: Any] ?? [:]
    let geometry = feature["geometry"].map { $0 as? [String: Any] ?? [:] } ?? feature
    try [feature, geometry].forEach(Self.checkReferenceSystem(of:))
    let name = keys.name(in: properties)
    guard Self.isTakeoutPlaceholder(geometry, properties) else { return try read(geometry: geometry, name: name) }
    let address = properties.first { Heading($0.key).plain == "googlemapsurl" }?.value as? String
    guard let coordinate = try? PositionColumns.coordinate(in: address) else {
      return try reader.skip(
        line: line, name: name, because: "it is at 0, 0 for want of a location, and its link has none")
    }
    try reader.addLocation(line: line, name: name) { coordinate }
  }

  /// Google Takeout puts a saved place that it has no position for at 0, 0, with a comment in the user's language.
  private static func isTakeoutPlaceholder(_ geometry: [String: Any], _ properties: [String: Any]) -> Bool {
    guard geometry["type"] as? String == "Point", let point = try? position(geometry["coordinates"]),
      point.latitude == 0,
      point.longitude == 0, properties.count <= TableStart.greatestColumnCount
    else { return false }
    return properties.contains { key, value in
      Heading(key).plain == "googlemapsurl" || (value as? String)?.lowercased().hasPrefix("no location") == true
    }
  }

  private func read(geometry: [String: Any], name: String?) throws {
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
    case let kind? where kind == "Polygon" || kind == "MultiPolygon":
      try reader.addPolygon(line: line) { [] }
      try reader.skip(line: line, name: name, because: "a \(kind) is not a point")
    case "GeometryCollection":
      for member in geometry["geometries"] as? [[String: Any]] ?? [] { try read(geometry: member, name: name) }
    case let kind:
      try reader.skip(
        line: line, name: name, because: kind.map { "a \($0.prefix(30)) is not a point" } ?? "it has no geometry")
    }
  }

  private static func position(_ value: Any?) throws -> Coordinate {
    let parts = value as? [Any] ?? []
    return try CoordinateText.coordinate(
      latitude: JSONKeys.text(parts.dropFirst().first), longitude: JSONKeys.text(parts.first))
  }
}
