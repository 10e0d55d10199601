import Foundation
import PlacesDB

/// Any GeoJSON object, as far as polygons matter. Outlines have very many numbers, which only a typed decoding reads quickly.
struct GeoJSONPolygons: Decodable {
  private enum Key: String, CodingKey {
    case type, features, geometry, geometries, coordinates, crs, properties, name, code, href
  }

  private var polygons: [[[[Double]]]] = []
  /// Its features or geometries.
  private var members: [GeoJSONPolygons] = []

  init(from decoder: any Decoder) throws {
    guard let object = try? decoder.container(keyedBy: Key.self) else {
      members = try [Self?](from: decoder).compactMap { $0 }
      return
    }
    let system = try? object.nestedContainer(keyedBy: Key.self, forKey: .crs).nestedContainer(
      keyedBy: Key.self, forKey: .properties)
    let names = [Key.name, .code, .href].map { key in
      (try? system?.decode(String.self, forKey: key)) ?? (try? system?.decode(Int.self, forKey: key)).map(String.init)
    }
    try names.forEach(GeoJSONReader.checkReferenceSystem(named:))
    let type = try object.decodeIfPresent(String.self, forKey: .type)
    if type == "Polygon" { polygons = [try object.decode([[[Double]]].self, forKey: .coordinates)] }
    if type == "MultiPolygon" { polygons = try object.decode([[[[Double]]]].self, forKey: .coordinates) }
    members = try object.decodeIfPresent([Self].self, forKey: .features) ?? []
    members += try [Key.geometry, .geometries].compactMap { try object.decodeIfPresent(Self.self, forKey: $0) }
  }

  /// `lines` has that of each feature. Returns whether there was any polygon.
  static func read(_ bytes: UnsafeRawBufferPointer, lines: [Int32], firstLine: Int, for reader: GeoReader) throws
    -> Bool
  {
    let root = try decode(bytes)
    var count = try root.send(line: firstLine, to: reader, withMembers: false)
    for (index, member) in root.members.enumerated() {
      count += try member.send(line: index < lines.count ? Int(lines[index]) : firstLine, to: reader)
    }
    return count > 0
  }

  private static func decode(_ bytes: UnsafeRawBufferPointer) throws -> GeoJSONPolygons {
    do {
      return try JSONDecoder().decode(Self.self, from: Data(bytes))
    } catch DecodingError.dataCorrupted(let context) {
      // This decoder does not say where a syntax error is.
      _ = try JSONFeed.parse([bytes[...]], of: bytes)
      throw PlacesError(.invalidInput, "the JSON is not valid: \(context.debugDescription)")
    } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context),
      DecodingError.keyNotFound(_, let context)
    {
      let path = context.codingPath.map { key in key.intValue.map { "[\($0)]" } ?? "." + key.stringValue }
      throw PlacesError(.invalidInput, "it is not GeoJSON at $\(path.joined()): \(context.debugDescription)")
    }
  }

  /// Returns how many there were.
  private func send(line: Int, to reader: GeoReader, withMembers: Bool = true) throws -> Int {
    for rings in polygons { try reader.addPolygon(line: line) { try rings.map { try $0.map(Self.vertex) } } }
    return try (withMembers ? members : []).reduce(polygons.count) { try $0 + $1.send(line: line, to: reader) }
  }

  private static func vertex(_ position: [Double]) throws -> Vertex {
    guard position.count >= 2 else { throw PlacesError(.invalidInput, "the latitude is missing") }
    return try Vertex(latitude: position[1], longitude: position[0])
  }
}
