/// Decoded areas that are drawn with lines, such as corridors and polygons. Indexing one takes far longer than a query.
///
/// The areas are kept by their digests, which no commit can change. Those that do not fit leave a sketch behind, which
/// settles most questions.
final class DrawnAreaCache {
  private struct Entry {
    let area: Area
    var lastUse: Int
  }

  /// Together about 8 MB. The area that was used last stays, whatever its size.
  private static let maximumPointCount = 35_000
  private static let maximumSketchedPointCount = 35_000

  private var entries: [Int: Entry] = [:]
  private var sketches: [Int: Sketch] = [:]
  private var pointCount = 0
  private var sketchedPointCount = 0
  private var useCount = 0

  func area(digest: Int, orDecoding decode: () throws -> Area) throws -> Area {
    useCount += 1
    if let index = entries.index(forKey: digest) {
      entries.values[index].lastUse = useCount
      return entries.values[index].area
    }
    let area = try decode()
    pointCount += area.pointCount
    entries[digest] = Entry(area: area, lastUse: useCount)
    return area
  }

  /// `nil` if there is none, or if the area itself is at hand.
  func sketch(digest: Int) -> Sketch? { entries[digest] == nil ? sketches[digest] : nil }

  /// Between calls and not during one, so that no call decodes an area twice.
  func trim() {
    while pointCount > Self.maximumPointCount, entries.count > 1,
      let oldest = entries.min(by: { $0.value.lastUse < $1.value.lastUse })
    {
      entries[oldest.key] = nil
      pointCount -= oldest.value.area.pointCount
      guard sketches[oldest.key] == nil, let sketch = oldest.value.area.shape.sketch else { continue }
      sketches[oldest.key] = sketch
      sketchedPointCount += sketch.pointCount
    }
    while sketchedPointCount > Self.maximumSketchedPointCount, let dropped = sketches.popFirst() {
      sketchedPointCount -= dropped.value.pointCount
    }
  }
}
