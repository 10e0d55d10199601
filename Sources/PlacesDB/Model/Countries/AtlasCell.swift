/// What lies on one side of a border: a division, a lake or the sea.
struct AtlasSide: Equatable {
  static let lake = AtlasSide(number: 0xfffe)
  static let sea = AtlasSide(number: 0xffff)

  let number: UInt16

  /// `nil` for water.
  var division: Division? { number < Self.lake.number ? Division(number: Int(number)) : nil }
}

/// A straight piece of a border or a shore, in degrees of longitude and latitude.
struct BorderSegment {
  let land: Division
  let otherSide: AtlasSide
  let start: SIMD2<Double>
  let end: SIMD2<Double>

  var isShore: Bool { otherSide.division == nil }
}

/// A square of the atlas's quadtree. A leaf has all that it takes to place a point in it.
///
/// A branch is the byte 255 and the 16-bit numbers of its quarters: south-west, south-east, north-west and north-east.
/// A leaf is a count and the 16-bit numbers of its sides; a count and the indices of the sides that hold its
/// south-western corner; and then its lines. A line is the indices of its two sides, a count, and two bytes for each
/// point, in 255ths of the square. A line that ends on the western edge goes on up that edge, so that counting the
/// crossings to the west of a point tells which sides hold it.
struct AtlasCell {
  private static let branchMark = 0xff
  private static let stepCount = 255.0

  private let number: Int
  /// The south-western corner, as longitude and latitude.
  private let corner: SIMD2<Double>
  private let size: Double

  /// The root is wider than the globe, so that every cell's edges are exact in binary.
  static var root: AtlasCell { AtlasCell(number: Atlas.cells.count - 1, corner: SIMD2(-256, -256), size: 512) }

  /// What lies at a position.
  static func side(at position: Coordinate) -> AtlasSide {
    let point = SIMD2(position.longitude, position.latitude)
    var cell = root
    while cell.isBranch {
      let middle = cell.corner + cell.size / 2
      cell = cell.quarter((point.x >= middle.x ? 1 : 0) + (point.y >= middle.y ? 2 : 0))
    }
    return cell.sideInLeaf(at: point)
  }

  /// Calls the body with each segment that touches a box, and with some that come close.
  static func forEachSegment(touching box: BoundingBox, _ body: (BorderSegment) -> Void) {
    for piece in box.pieces {
      root.forEachSegment(from: SIMD2(piece.west, piece.south), to: SIMD2(piece.east, piece.north), body)
    }
  }

  private var isBranch: Bool {
    var reader = Atlas.cells[number]
    return reader.atlasByte() == Self.branchMark
  }

  private func quarter(_ index: Int) -> AtlasCell {
    var reader = Atlas.cells[number]
    _ = reader.take(1 + 2 * index)
    let offset = SIMD2(Double(index & 1), Double(index >> 1)) * (size / 2)
    return AtlasCell(number: Int(reader.fixed(UInt16.self)), corner: corner + offset, size: size / 2)
  }

  private func sideInLeaf(at position: SIMD2<Double>) -> AtlasSide {
    let point = (position - corner) * (Self.stepCount / size)
    var leaf = Leaf(Atlas.cells[number])
    var holders = leaf.cornerHolders
    while let line = leaf.nextLine() {
      if line.isCrossedOddly(westOf: point) { holders ^= 1 << line.landIndex | 1 << line.otherIndex }
    }
    // Sides are in the order of their numbers, so a small division wins an overlap, and an island wins over its lake.
    return holders == 0 ? .sea : leaf.side(holders.trailingZeroBitCount)
  }

  private func forEachSegment(from low: SIMD2<Double>, to high: SIMD2<Double>, _ body: (BorderSegment) -> Void) {
    guard all(low .<= corner + size), all(corner .<= high) else { return }
    guard !isBranch else {
      for index in 0..<4 { quarter(index).forEachSegment(from: low, to: high, body) }
      return
    }
    let step = size / Self.stepCount
    var leaf = Leaf(Atlas.cells[number])
    while let line = leaf.nextLine() {
      guard let land = leaf.side(line.landIndex).division else { continue }
      for index in 1..<line.pointCount {
        // What runs up the western edge is no border.
        guard line[index - 1].x > 0 || line[index].x > 0 else { continue }
        let start = corner + line[index - 1] * step
        let end = corner + line[index] * step
        // Neighbouring leaves round a line's end differently, by up to a step.
        guard all(low - step .<= pointwiseMax(start, end)), all(pointwiseMin(start, end) .<= high + step) else {
          continue
        }
        body(BorderSegment(land: land, otherSide: leaf.side(line.otherIndex), start: start, end: end))
      }
    }
  }
}

/// Reads a leaf's record from start to end.
private struct Leaf {
  private var reader: ByteReader
  private let sides: UnsafeRawBufferPointer
  /// A bit for each side that holds the south-western corner.
  private(set) var cornerHolders: UInt64 = 0

  init(_ record: ByteReader) {
    reader = record
    sides = reader.take(2 * reader.atlasByte())
    for index in reader.take(reader.atlasByte()) { cornerHolders |= 1 << index }
  }

  func side(_ index: Int) -> AtlasSide {
    var number = ByteReader(sides, from: 2 * index)
    return AtlasSide(number: number.fixed(UInt16.self))
  }

  mutating func nextLine() -> Line? {
    guard !reader.isAtEnd else { return nil }
    let landIndex = reader.atlasByte()
    let otherIndex = reader.atlasByte()
    return Line(landIndex: landIndex, otherIndex: otherIndex, steps: reader.take(2 * reader.atlasByte()))
  }
}

/// A line of a leaf, in the leaf's own steps.
private struct Line {
  let landIndex: Int
  let otherIndex: Int
  let steps: UnsafeRawBufferPointer

  var pointCount: Int { steps.count / 2 }

  subscript(index: Int) -> SIMD2<Double> { SIMD2(Double(steps[2 * index]), Double(steps[2 * index + 1])) }

  func isCrossedOddly(westOf point: SIMD2<Double>) -> Bool {
    let row = UInt8(min(point.y, 254))
    var isOdd = false
    for index in 1..<pointCount where (steps[2 * index - 1] > row) != (steps[2 * index + 1] > row) {
      let start = self[index - 1]
      let end = self[index]
      if start.x + (point.y - start.y) / (end.y - start.y) * (end.x - start.x) <= point.x { isOdd.toggle() }
    }
    return isOdd
  }
}
