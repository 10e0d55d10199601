/// An article in a packed tree, where its id is its rank.
struct RankedPoint {
  let latitude: Int32
  let longitude: Int32
  let id: Int32

  init(id: Int, _ position: Coordinate) {
    latitude = GridBox.units(position.latitude)
    longitude = GridBox.units(position.longitude)
    self.id = Int32(clamping: id)
  }

  var entry: NodeEntry {
    NodeEntry(
      id: id, box: GridBox(south: latitude, north: latitude, west: longitude, east: longitude), best: id, worst: id)
  }
}

/// Where a ``TreePacker`` puts its nodes.
protocol NodeWriter {
  /// The most entries that it puts in a node.
  static var capacity: Int { get }

  /// Returns the node's number. The writer may widen the entries' ranges of ranks.
  mutating func writeNode(_ entries: inout [NodeEntry], height: Int, isRoot: Bool) throws -> Int32
}

/// Builds a tree of ranked points, from the leaves up.
///
/// Each wiki is cut into bands of rank, and each band into leaves by position. A query over a large area then finds
/// its answer among the few leaves of the first bands, and one over a small area opens a leaf or two in each.
enum TreePacker<Output: NodeWriter> {
  private static var capacity: Int { Output.capacity }

  /// Each wiki's points are best first. Returns the number of the root.
  @discardableResult
  static func pack(_ wikis: [[RankedPoint]], with writer: inout Output) throws -> Int32 {
    let isOneLeaf = wikis.joined().count <= capacity
    var level: [[NodeEntry]] = []
    for band in wikis.flatMap({ bands(of: $0) }) {
      try checkCancellation()
      var points = Array(band)
      arrange(&points, in: points.indices)
      let entries = points.lazy.map { $0.entry }
      level.append(isOneLeaf ? Array(entries) : try writeNodes(of: entries, height: 0, with: &writer))
    }
    var height = isOneLeaf ? 0 : 1
    while level.joined().count > capacity {
      // Bands share a node only when there are too many of them to share the root.
      if level.allSatisfy({ $0.count == 1 }) { level = [Array(level.joined())] }
      level = try level.map { try writeNodes(of: $0, height: height, with: &writer) }
      height += 1
    }
    var root = level.joined().sorted { $0.best < $1.best }
    return try writer.writeNode(&root, height: height, isRoot: true)
  }

  /// The indexes of a leaf's entries from one end of its box to the other, so that neighbours share a block.
  static func orderAlongLongerSide(_ entries: [NodeEntry]) -> [Int] {
    let isWide = isWiderThanHigh(around: entries.lazy.map(\.box))
    let keys = entries.map { isWide ? $0.box.west : $0.box.south }
    return keys.indices.sorted { keys[$0] < keys[$1] }
  }

  /// Whether the boxes together are wider than high on the ground, where a degree of longitude shrinks towards a pole.
  private static func isWiderThanHigh(around boxes: some Sequence<GridBox>) -> Bool {
    var box = GridBox(south: .max, north: .min, west: .max, east: .min)
    for member in boxes { box.formUnion(member) }
    let cosine = GridBox.degrees(box.south / 2 + box.north / 2).radians.cosine
    return (Double(box.east) - Double(box.west)) * cosine > Double(box.north) - Double(box.south)
  }

  private static func bands(of points: [RankedPoint]) -> [ArraySlice<RankedPoint>] {
    RankBands(nodeCapacity: capacity).ranges(covering: points.count).map { points[$0] }
  }

  private static func writeNodes(
    of entries: some RandomAccessCollection<NodeEntry>, height: Int, with writer: inout Output
  ) throws -> [NodeEntry] {
    try stride(from: 0, to: entries.count, by: capacity).map { start in
      var members = entries.dropFirst(start).prefix(capacity).sorted { $0.best < $1.best }
      var parent = members[0]
      parent.id = try writer.writeNode(&members, height: height, isRoot: false)
      for member in members {
        parent.box.formUnion(member.box)
        parent.worst = max(parent.worst, member.worst)
      }
      return parent
    }
  }

  /// Orders points so that each run of a node's worth, and each run of such runs, is a compact patch of ground.
  private static func arrange(_ points: inout [RankedPoint], in range: Range<Int>) {
    guard range.count > capacity else { return }
    var run = capacity
    while run * capacity < range.count { run *= capacity }
    let cut = range.lowerBound + (range.count + run - 1) / run / 2 * run

    if isWiderThanHigh(around: points[range].lazy.map { $0.entry.box }) {
      partition(&points, in: range, at: cut) { $0.longitude }
    } else {
      partition(&points, in: range, at: cut) { $0.latitude }
    }
    arrange(&points, in: range.lowerBound..<cut)
    arrange(&points, in: cut..<range.upperBound)
  }

  /// Hoare's selection: nothing before `cut` is greater than anything from it on.
  @inline(__always)
  private static func partition(
    _ points: inout [RankedPoint], in range: Range<Int>, at cut: Int, by key: (RankedPoint) -> Int32
  ) {
    var low = range.lowerBound
    var high = range.upperBound - 1
    var scrambler = Digest()
    while low < high {
      // A scrambled pivot keeps ordered input from taking quadratic time, and the file the same from run to run.
      scrambler.add(word: UInt64(high - low))
      let pivot = key(points[low + Int(scrambler.value.magnitude % UInt(high - low + 1))])
      var left = low
      var right = high
      while left <= right {
        while key(points[left]) < pivot { left += 1 }
        while key(points[right]) > pivot { right -= 1 }
        guard left <= right else { break }
        points.swapAt(left, right)
        left += 1
        right -= 1
      }
      if cut <= right { high = right } else if cut >= left { low = left } else { return }
    }
  }
}
