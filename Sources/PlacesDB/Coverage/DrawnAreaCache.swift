/// Decoded areas that are drawn with lines, such as corridors. Indexing a route takes far longer than a query.
///
/// They are kept by their digests, which no commit can change. Those that do not fit leave a rough outline behind, by
/// which most questions can pass them by.
final class DrawnAreaCache {
  private struct Entry {
    let area: Area
    let pointCount: Int
    var lastUse: Int
  }

  /// About 8 MB. The area that was used last stays, whatever its size.
  private static let greatestPointCount = 70_000
  private static let greatestOutlineCount = 2000

  private var entries: [Int: Entry] = [:]
  private var outlines: [Int: Outline] = [:]
  private var pointCount = 0
  private var useCount = 0

  func area(digest: Int, orDecoding decode: () throws -> Area) throws -> Area {
    useCount += 1
    if let index = entries.index(forKey: digest) {
      entries.values[index].lastUse = useCount
      return entries.values[index].area
    }
    let area = try decode()
    let count = area.shape.stored.lines?.lines.reduce(0) { $0 + $1.count } ?? 0
    pointCount += count
    entries[digest] = Entry(area: area, pointCount: count, lastUse: useCount)
    return area
  }

  /// Between calls and not during one, so that no call decodes an area twice.
  func trim() {
    while pointCount > Self.greatestPointCount, entries.count > 1,
      let oldest = entries.min(by: { $0.value.lastUse < $1.value.lastUse })
    {
      entries[oldest.key] = nil
      pointCount -= oldest.value.pointCount
      if outlines.count == Self.greatestOutlineCount { outlines.remove(at: outlines.startIndex) }
      if outlines[oldest.key] == nil { outlines[oldest.key] = Outline(oldest.value.area) }
    }
  }

  func isKnownToMiss(_ box: BoundingBox, digest: Int) -> Bool { outlines[digest]?.mayOverlap(box) == false }
}

/// A few boxes that together hold all of an area.
private struct Outline {
  private static let leastBoxCount = 64
  private static let greatestDepth = 24

  private let boxes: [GridBox]

  init(_ area: Area) {
    var parts = area.shape.bounds.pieces.map(Subregion.init)
    for _ in 0..<Self.greatestDepth where parts.count < Self.leastBoxCount {
      parts = parts.flatMap { $0.halves() }.filter { area.shape.relation(to: $0) != .outside }
    }
    boxes = parts.map { GridBox($0.box.widened(by: 1)) }
  }

  func mayOverlap(_ box: BoundingBox) -> Bool {
    let other = GridBox(box)
    return boxes.contains {
      $0.south <= other.north && other.south <= $0.north && $0.west <= other.east && other.west <= $0.east
    }
  }
}
