import PlacesCommon
import PlacesDB

/// An entry of a JSON list: a place with keys of its own, or one of GeoJSON's objects.
struct JSONEntry {
  /// A value as a table's cell would hold it, under its key. That of a nested one is its path, as `location.lat`.
  struct Field {
    let key: String
    let text: String
  }

  static let geometryTypes = Set(
    "Point MultiPoint LineString MultiLineString Polygon MultiPolygon GeometryCollection".words)
  /// Google's Places API has `geometry.location.lat`.
  private static let maximumNesting = 2

  let text: JSONText
  /// Without those past the limit on columns, unless GeoJSON needs them.
  private(set) var members: [(key: String, value: JSONText)] = []

  init(_ text: JSONText) throws {
    self.text = text
    try text.forEachMember { key, value in
      guard members.count > Sample.maximumColumnCount else { return members.append((key, value)) }
      if ["type", "geometry", "coordinates"].contains(key), self[key] == nil { members.append((key, value)) }
    }
  }

  subscript(key: String) -> JSONText? { members.last { $0.key == key }?.value }

  var type: String? { self["type"]?.text }

  var isGeometry: Bool {
    type.map(Self.geometryTypes.contains) == true && (self["coordinates"] ?? self["geometries"])?.kind == .list
  }

  /// Some programs leave out a feature's type.
  func isFeature() throws -> Bool {
    guard let geometry = self["geometry"] else { return type == "Feature" }
    return try type == "Feature" || geometry.kind == .null && self["properties"] != nil
      || JSONEntry(geometry).isGeometry
  }

  /// Esri's features have `attributes` where GeoJSON's have `properties`.
  var isEsriFeature: Bool { self["attributes"] != nil && self["geometry"] != nil && type == nil }

  /// The entry's own values, then those of the objects in it.
  func fields(prefix: String = "", nesting: Int = 0) throws -> [Field] {
    var own: [Field] = []
    var nested: [Field] = []
    for (key, value) in members {
      guard value.kind == .object else {
        if let text = try Self.cell(value) { own.append(Field(key: prefix + key, text: text)) }
        continue
      }
      let inner = try JSONEntry(value)
      if inner.type == "Point", let pair = try inner["coordinates"].flatMap(Self.cell) {
        own.append(Field(key: prefix + key, text: "POINT (\(pair.dropFirst().dropLast().replacing(",", with: "")))"))
      } else if nesting < Self.maximumNesting, nested.count < Sample.maximumColumnCount {
        nested += try inner.fields(prefix: prefix + key + ".", nesting: nesting + 1)
      }
    }
    return own + nested
  }

  /// For a join: every member, or those of one name, as they were typed.
  func properties(named name: String? = nil) throws -> [Property] {
    try members.filter { $0.key == name ?? $0.key }.map { key, value in
      switch value.kind {
      case .null: Property(name: key, value: .missing)
      case .string: Property(name: key, value: .text(value.text ?? ""))
      default: try Property(name: key, value: .json(String(oneLineJSON: value.bytes)))
      }
    }
  }

  /// A short list of numbers may be a position, with a height that is left out.
  private static func cell(_ value: JSONText) throws -> String? {
    guard value.kind == .list else { return value.text.flatMap { $0.isEmpty ? nil : $0 } }
    guard value.bytes.count < 200 else { return nil }
    var numbers: [String?] = []
    try value.forEachElement { numbers.append($0.text.flatMap { Double($0) == nil ? nil : $0 }) }
    guard (2...3).contains(numbers.count), let first = numbers[0], let second = numbers[1] else { return nil }
    return "[\(first), \(second)]"
  }
}
