import PlacesBaseMap
import PlacesCommon
import PlacesDB

/// Land, borders and rivers from Natural Earth, which `make base-map` has made. It is decoded when first drawn.
package enum BaseMap {
  /// In the order of the file's numbers for them.
  package enum Layer: String, CaseIterable, Sendable {
    case land, borders, rivers
  }

  private struct Line: Sendable {
    let layer: Layer
    let zooms: Range<Int>
    let outline: Outline
  }

  package static let credit = "Base map: Natural Earth"
  /// The base map's coasts are a kilometre or two off. Any closer, and they would run through cities.
  package static let maximumZoom = 9

  private static let stepsPerDegree = 500.0
  /// In degrees. A longer edge would be straight on the page where the projection bends it.
  private static let longestEdge = 2.0

  /// A layer's part in the box as an SVG path, with the detail that suits a web map's zoom.
  ///
  /// What is cut off follows the box's edges, so these have to lie out of sight. Land is to be filled even-odd.
  package static func path(of layer: Layer, in box: BoundingBox, zoom: Int, project: (Coordinate) -> SIMD2<Double>)
    -> String
  {
    let path = TextBuffer()
    for piece in box.pieces {
      for line in lines where line.layer == layer && line.zooms.contains(zoom) {
        let points = line.outline.clipped(to: piece, isClosed: layer == .land, longestEdge: longestEdge)
        append(points.map(project), isClosed: layer == .land, to: path)
      }
    }
    return path.string
  }

  /// Without steps that are too small to see.
  private static func append(_ points: [SIMD2<Double>], isClosed: Bool, to path: TextBuffer) {
    var kept: [SIMD2<Double>] = []
    for (index, point) in points.enumerated() {
      let step = point - (kept.last ?? .init(repeating: .infinity))
      if abs(step.x) + abs(step.y) >= 1 || index == points.count - 1 { kept.append(point) }
    }
    guard kept.count > (isClosed ? 3 : 1) else { return }
    for (index, point) in kept.enumerated() {
      path.append(ascii: index == 0 ? "M" : " ")
      path.append(point.x.rounded(decimals: 1))
      path.append(ascii: ",")
      path.append(point.y.rounded(decimals: 1))
    }
    if isClosed { path.append(ascii: "Z") }
  }

  private static let lines = ByteReader.reading(((try? unpacked()) ?? [])[...], lines(from:))

  private static func lines(from numbers: inout ByteReader) -> [Line] {
    var lines: [Line] = []
    while !numbers.isAtEnd {
      let layer = Layer.allCases[numbers.signedVarint()]
      let zooms = numbers.signedVarint()..<numbers.signedVarint() + 1
      var x = 0
      var y = 0
      let points = (0..<numbers.signedVarint()).map { _ in
        x += numbers.signedVarint()
        y += numbers.signedVarint()
        return Outline.Point(x: Double(x) / stepsPerDegree, y: Double(y) / stepsPerDegree)
      }
      lines.append(Line(layer: layer, zooms: zooms, outline: Outline(points)))
    }
    return lines
  }

  private static func unpacked() throws -> [UInt8] {
    let packed = Array(UnsafeBufferPointer(start: places_base_map_bytes(), count: places_base_map_size()))
    return try GzipUnpacker.unpack(whole: packed, limit: .max)
  }
}

extension ByteReader {
  /// A varint that has its sign in the lowest bit.
  fileprivate mutating func signedVarint() -> Int {
    let number = varint()
    return number & 1 == 0 ? number >> 1 : ~(number >> 1)
  }
}
