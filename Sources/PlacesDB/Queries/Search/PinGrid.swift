/// The Web Mercator tiles of one zoom, which look square on a map. The first and last rows reach the poles.
struct PinGrid {
  private static let zooms = 0...24
  private static let maximumCellCount = 4096

  private let side: Int

  private init(zoom: Int) { side = 1 << zoom }

  init(checkingZoom zoom: Int) throws {
    guard Self.zooms.contains(zoom) else {
      throw PlacesError(.invalidInput, "the zoom must be from 0 to \(Self.zooms.upperBound)").blaming(option: "zoom")
    }
    self.init(zoom: zoom)
  }

  /// A grid of which five to ten columns span the viewport. It goes by the width, which panning does not change, unless
  /// the viewport is a tall sliver.
  init(fitting viewport: BoundingBox) {
    let height = (min(viewport.north, 85).radians.mercator - max(viewport.south, -85).radians.mercator).degrees
    let span = max(viewport.width, height / 8, 1e-9)
    self.init(zoom: min(Int((3600 / span).binaryLogarithm), Self.zooms.upperBound))
  }

  func cells(touching viewport: BoundingBox) throws -> [PinCell] {
    let rows = row(of: viewport.south)...row(of: viewport.north)
    let spans = viewport.pieces.map { column(of: $0.west)...column(of: $0.east) }
    guard rows.count * spans.map(\.count).reduce(0, +) <= Self.maximumCellCount else {
      throw PlacesError(.limitExceeded, "that zoom gives over \(Self.maximumCellCount.grouped) cells; use a lower one")
        .blaming(option: "zoom")
    }
    return Set(spans.joined()).flatMap { column in
      rows.map { row in
        PinCell(
          bounds: BoundingBox(
            validWest: longitude(of: column), south: latitude(of: row), east: longitude(of: column + 1),
            north: latitude(of: row + 1)))
      }
    }
  }

  private func longitude(of column: Int) -> Double { Double(column) / Double(side) * 360 - 180 }

  private func latitude(of row: Int) -> Double {
    row == 0 ? -90 : row == side ? 90 : ((Double(row) / Double(side) * 2 - 1) * .pi).inverseMercator.degrees
  }

  private func column(of longitude: Double) -> Int { last { self.longitude(of: $0) <= longitude } }
  private func row(of latitude: Double) -> Int { last { self.latitude(of: $0) <= latitude } }

  /// Bisects on the very edges that cells are given, so that no rounding can put a point between two.
  private func last(where startsAtOrBefore: (Int) -> Bool) -> Int {
    var index = 0
    var step = side / 2
    while step > 0 {
      if startsAtOrBefore(index + step) { index += step }
      step /= 2
    }
    return index
  }
}

/// A cell without its north and east edges, so that each article is in exactly one.
struct PinCell: Region {
  let bounds: BoundingBox

  var quickTest: QuickTest { .alwaysYes }
  var anchor: Coordinate { bounds.center }

  func measure(_ point: Coordinate) -> Proximity? {
    let rises = bounds.south <= point.latitude && (point.latitude < bounds.north || bounds.north == 90)
    let runs = bounds.west <= point.longitude && (point.longitude < bounds.east || bounds.east == 180)
    return rises && runs ? Proximity() : nil
  }

  func mayTouch(_ box: GridBox) -> Bool { true }
  func depth(at point: Coordinate) -> Double { bounds.depth(at: point) }
}
