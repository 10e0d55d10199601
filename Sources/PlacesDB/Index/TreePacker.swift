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
  /// Returns the node's number.
  mutating func writeNode(_ entries: [NodeEntry], height: Int, isRoot: Bool) throws -> Int32
}

/// Builds a tree of ranked points, from the leaves up.
///
/// Each wiki is cut into bands of rank, and each band into leaves by position. A query over a large area then finds
/// its answer among the few leaves of the first bands, and one over a small area opens a leaf or two in each.
enum TreePacker {
  private static let capacity = NodeFormat.capacity
  private static let bandGrowth = 8

  /// Each wiki's points are best first. Returns the number of the root.
  @discardableResult
  static func pack(_ wikis: [[RankedPoint]], with writer: inout some NodeWriter) throws -> Int32 {
    // SQLite cannot delete from a tree whose root has a single child.
    let isOneLeaf = wikis.joined().count <= capacity
    var level: [[NodeEntry]] = []
    for band in wikis.flatMap(bands) {
      try checkCancellation()
      var points = Array(band)
      points.withUnsafeMutableBufferPointer { arrange($0) }
      let entries = points.lazy.map(\.entry)
      level.append(isOneLeaf ? Array(entries) : try writeNodes(of: entries, height: 0, with: &writer))
    }
    var height = isOneLeaf ? 0 : 1
    while level.joined().count > capacity {
      // Bands share a node only when there are too many of them to share the root.
      if level.allSatisfy({ $0.count == 1 }) { level = [Array(level.joined())] }
      level = try level.map { try writeNodes(of: $0, height: height, with: &writer) }
      height += 1
    }
    return try writer.writeNode(Array(level.joined()), height: height, isRoot: true)
  }

  private static func bands(of points: [RankedPoint]) -> [ArraySlice<RankedPoint>] {
    var bands: [ArraySlice<RankedPoint>] = []
    var rest = points[...]
    var size = capacity * capacity
    while !rest.isEmpty {
      bands.append(rest.prefix(size))
      rest = rest.dropFirst(size)
      size *= bandGrowth
    }
    return bands
  }

  private static func writeNodes(
    of entries: some RandomAccessCollection<NodeEntry>, height: Int, with writer: inout some NodeWriter
  ) throws -> [NodeEntry] {
    try stride(from: 0, to: entries.count, by: capacity).map { start in
      let members = entries.dropFirst(start).prefix(capacity).sorted { $0.best < $1.best }
      var parent = members[0]
      parent.id = try writer.writeNode(members, height: height, isRoot: false)
      for member in members {
        parent.box.formUnion(member.box)
        parent.worst = max(parent.worst, member.worst)
      }
      return parent
    }
  }

  /// Orders points so that each run of a node's worth, and each run of such runs, is a compact patch of ground.
  private static func arrange(_ points: UnsafeMutableBufferPointer<RankedPoint>) {
    guard points.count > capacity else { return }
    var run = capacity
    while run * capacity < points.count { run *= capacity }
    let cut = (points.count + run - 1) / run / 2 * run

    var box = GridBox(south: .max, north: .min, west: .max, east: .min)
    for point in points {
      box.formUnion(GridBox(south: point.latitude, north: point.latitude, west: point.longitude, east: point.longitude))
    }
    let squeeze = GridBox.degrees(box.south / 2 + box.north / 2).radians.cosine
    if (Double(box.east) - Double(box.west)) * squeeze > Double(box.north) - Double(box.south) {
      partition(points, at: cut) { $0.longitude }
    } else {
      partition(points, at: cut) { $0.latitude }
    }
    arrange(UnsafeMutableBufferPointer(rebasing: points[..<cut]))
    arrange(UnsafeMutableBufferPointer(rebasing: points[cut...]))
  }

  /// Hoare's selection: nothing before `cut` is greater than anything from it on.
  @inline(__always)
  private static func partition(
    _ points: UnsafeMutableBufferPointer<RankedPoint>, at cut: Int, by key: (RankedPoint) -> Int32
  ) {
    var low = 0
    var high = points.count - 1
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
