/// A box as the R*Trees hold it: degrees × 10⁷, never across longitude 180.
package struct GridBox: Hashable, Sendable {
  static let step = 1e-7

  var south: Int32
  var north: Int32
  var west: Int32
  var east: Int32

  /// Rounding keeps order, so a point in a box is still in it on the grid.
  static func units(_ degrees: Double) -> Int32 { Int32((degrees * 1e7 + 0.5).rounded(.down)) }
  static func degrees(_ units: Int32) -> Double { Double(units) * step }

  var longerSide: Int { max(Int(north) - Int(south), Int(east) - Int(west)) }

  func encloses(_ other: GridBox) -> Bool {
    south <= other.south && other.north <= north && west <= other.west && other.east <= east
  }

  mutating func formUnion(_ other: GridBox) {
    south = min(south, other.south)
    north = max(north, other.north)
    west = min(west, other.west)
    east = max(east, other.east)
  }
}

extension GridBox {
  init(_ box: BoundingBox) {
    let west = box.wraps ? -180 : box.west
    let east = box.wraps ? 180 : box.east
    self.init(
      south: Self.units(box.south), north: Self.units(box.north), west: Self.units(west), east: Self.units(east))
  }
}

/// A region's bounds on the grid, with a second range of longitudes for what lies beyond longitude 180.
struct GridWindow {
  let main: GridBox
  let otherWest: Int32
  let otherEast: Int32

  var longerSide: Int {
    let beyond = otherEast < main.west ? Int(otherEast) - Int(otherWest) : 0
    return max(main.longerSide, Int(main.east) - Int(main.west) + beyond)
  }

  init(_ box: BoundingBox) {
    let west = GridBox.units(box.west)
    let east = GridBox.units(box.east)
    let limit = GridBox.units(180)
    main = GridBox(
      south: GridBox.units(box.south), north: GridBox.units(box.north), west: west, east: box.wraps ? limit : east)
    if box.wraps || east == limit {
      otherWest = -limit
      otherEast = box.wraps ? east : -limit
    } else if west == -limit {
      otherWest = limit
      otherEast = limit
    } else {
      otherWest = west
      otherEast = east
    }
  }
}
