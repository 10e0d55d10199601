import PlacesDB

/// A line, an area or a point of a vector tile.
package struct StreetFeature: Sendable {
  /// With the numbers that the format gives them.
  package enum Geometry: Int, Sendable {
    case point = 1
    case line, area
  }

  let layer: String
  let geometry: Geometry
  let properties: [String: String]
  let points: [Coordinate]

  package init(_ geometry: Geometry, in layer: String, _ properties: [String: String], points: [Coordinate]) {
    self.layer = layer
    self.geometry = geometry
    self.properties = properties
    self.points = points
  }
}

extension [StreetFeature] {
  /// The features as a Mapbox Vector Tile. They are not clipped, so they must lie within a few tiles of it.
  package func encoded(as tile: MapTile) -> [UInt8] {
    var message = ProtocolBuffer()
    for name in map(\.layer).distinct(by: \.self) {
      message.add(3, bytes: filter { $0.layer == name }.encodedLayer(named: name, in: tile))
    }
    return message.bytes
  }

  private func encodedLayer(named name: String, in tile: MapTile) -> [UInt8] {
    let keys = Set(flatMap(\.properties.keys)).sorted()
    let values = Set(flatMap(\.properties.values)).sorted()
    var layer = ProtocolBuffer()
    layer.add(15, number: 2)
    layer.add(1, bytes: name.utf8)
    layer.add(5, number: StreetFeature.stepsPerTile)
    for feature in self {
      let tags = feature.properties.sorted(by: <).flatMap { [keys.firstIndex(of: $0), values.firstIndex(of: $1)] }
      var message = ProtocolBuffer()
      message.add(2, packed: tags.compactMap { $0 })
      message.add(3, number: feature.geometry.rawValue)
      message.add(4, packed: feature.commands(in: tile))
      layer.add(2, bytes: message.bytes)
    }
    for key in keys { layer.add(3, bytes: key.utf8) }
    for value in values {
      var message = ProtocolBuffer()
      message.add(1, bytes: value.utf8)
      layer.add(4, bytes: message.bytes)
    }
    return layer.bytes
  }
}

extension StreetFeature {
  fileprivate static let stepsPerTile = 4096

  /// A move to the first point, lines to the others, and for an area the line back. An area must be drawn clockwise.
  fileprivate func commands(in tile: MapTile) -> [Int] {
    let (moveTo, lineTo, closePath) = (1, 2, 7)
    func command(_ kind: Int, count: Int) -> Int { count << 3 | kind }
    var corners = points.map { SIMD2<Int>(tile.point(of: $0) * Double(Self.stepsPerTile), rounding: .toNearestOrEven) }
    let doubleArea = zip(corners, corners.dropFirst() + corners).map { $0.x * $1.y - $1.x * $0.y }.reduce(0, +)
    if geometry == .area, doubleArea < 0 { corners.reverse() }
    let steps = zip([.zero] + corners, corners).flatMap { [$1.x - $0.x, $1.y - $0.y] }.map { ($0 << 1) ^ ($0 >> 63) }
    var commands = [command(moveTo, count: 1)] + steps.prefix(2)
    if geometry != .point { commands += [command(lineTo, count: corners.count - 1)] + steps.dropFirst(2) }
    if geometry == .area { commands.append(command(closePath, count: 1)) }
    return commands
  }
}

/// A message of Protocol Buffers, which is written field by field.
private struct ProtocolBuffer {
  private(set) var bytes: [UInt8] = []

  mutating func add(_ field: Int, number: Int) {
    bytes.append(varint: field << 3)
    bytes.append(varint: number)
  }

  mutating func add(_ field: Int, bytes content: some Collection<UInt8>) {
    bytes.append(varint: field << 3 | 2)
    bytes.append(varint: content.count)
    bytes += content
  }

  mutating func add(_ field: Int, packed numbers: [Int]) {
    add(field, bytes: numbers.reduce(into: [UInt8]()) { $0.append(varint: $1) })
  }
}
