import PlacesDB
import PlacesParsing

/// Reads one feature or geometry of GeoJSON, which puts the longitude first.
struct GeoJSONReader {
  let reader: GeoReader
  let line: Int

  /// Older GeoJSON may be in any system, and says so.
  static func checkReferenceSystem(of object: JSONEntry) throws {
    guard let system = object["crs"] else { return }
    let properties = try system.member("properties").map(JSONEntry.init)
    guard let name = system.text ?? (properties?["name"] ?? properties?["code"] ?? properties?["href"])?.text,
      !Datum.isWGS84(name)
    else { return }
    throw PlacesError(.invalidInput, "its coordinates are in \(name.prefix(60)), not in WGS 84 (EPSG:4326)")
      .suggesting(.convert(.otherSystem))
  }

  /// The point in a table's cell, as OpenDataSoft exports it. `nil` if the cell is no JSON object.
  static func point(in cell: String) throws -> NumberPair? {
    guard cell.hasPrefix("{") else { return nil }
    return try cell.withBytes { bytes in
      var scanner = JSONScanner(bytes, line: 1)
      let geometry = try JSONEntry(scanner.value())
      try checkReferenceSystem(of: geometry)
      guard geometry.type == "Point" else { throw PlacesError(.invalidInput, "the cell's GeoJSON is not a point") }
      return try numbers(geometry["coordinates"])
    }
  }

  func read(feature: JSONEntry, keys: JSONKeys) throws {
    let properties = try feature["properties"].map(JSONEntry.init)
    let geometry = try feature["geometry"].map(JSONEntry.init) ?? feature
    try [feature, geometry].forEach(Self.checkReferenceSystem(of:))
    try reader.beginEntry {
      try (properties?.properties() ?? []) + feature.properties(named: "id")
    }
    let fields = try (properties ?? feature).fields()
    let name = keys.name(in: fields)
    guard geometry.type == "Point", let point = try? geometry["coordinates"].map(Self.numbers),
      point == NumberPair(latitude: 0, longitude: 0), Self.isTakeoutPlaceholder(fields)
    else { return try read(geometry: geometry, name: name) }
    let address = fields.first { Heading($0.key).plain == "googlemapsurl" }?.text
    guard let coordinate = try? PositionCell.numbers(in: address, order: .unknown).coordinate() else {
      return try reader.skip(
        line: line, name: name, because: "it is at 0, 0 for want of a location, and its link has none")
    }
    try reader.addLocation(line: line, name: name) { coordinate }
  }

  /// Google Takeout puts a saved place that it has no position for at 0, 0, with a comment in the user's language.
  private static func isTakeoutPlaceholder(_ fields: [JSONEntry.Field]) -> Bool {
    fields.contains { Heading($0.key).plain == "googlemapsurl" || $0.text.lowercased().hasPrefix("no location") }
  }

  private func read(geometry: JSONEntry, name: String?) throws {
    let coordinates = geometry["coordinates"]
    func addPoint(_ position: JSONText?) throws {
      try reader.addLocation(line: line, name: name) { try Self.numbers(position).coordinate() }
    }
    switch geometry.type {
    case "Point": try addPoint(coordinates)
    case "MultiPoint": try coordinates?.forEachElement(addPoint)
    case "LineString": try addLine(coordinates)
    case "MultiLineString": try coordinates?.forEachElement(addLine)
    case "Polygon": try addPolygon(coordinates)
    case "MultiPolygon": try coordinates?.forEachElement(addPolygon)
    case "GeometryCollection":
      try geometry["geometries"]?.forEachElement { try read(geometry: JSONEntry($0), name: name) }
    default: break
    }
    guard reader.isEntryUnanswered else { return }
    let cause = geometry.type.flatMap { $0 == "Feature" ? nil : "a \($0.prefix(30)) is not a point" }
    try reader.skip(line: line, name: name, because: cause ?? "it has no geometry")
  }

  private func addLine(_ positions: JSONText?) throws {
    try positions?.forEachElement { position in
      try reader.addRoutePoint(line: line) { try Self.numbers(position).coordinate() }
      var index = 0
      try position.forEachElement { element in
        if index == 2 { try reader.addElevation(element.text) }
        index += 1
      }
    }
    try reader.endSegment()
  }

  private func addPolygon(_ text: JSONText?) throws {
    try reader.addPolygon(line: line) {
      var rings: [[Vertex]] = []
      try text?.forEachElement { ring in
        guard ring.kind == .list else { throw PlacesError(.invalidInput, "a polygon must be a list of rings") }
        var corners: [Vertex] = []
        try ring.forEachElement { position in
          try reader.countPoint()
          try corners.append(Self.numbers(position).vertex())
        }
        rings.append(corners)
      }
      return rings
    }
  }

  private static func numbers(_ position: JSONText?) throws -> NumberPair {
    guard let position, position.kind == .list else {
      throw PlacesError(.invalidInput, "a position must be a list of a longitude and a latitude")
    }
    var count = 0
    var longitude: String?
    var latitude: String?
    try position.forEachElement { element in
      if count == 0 { longitude = element.text } else if count == 1 { latitude = element.text }
      count += 1
    }
    return try NumberPair(latitude: latitude, longitude: longitude)
  }
}
