/// Builds `packed_index` from the article table by writing the R*Tree's own tables, as an ordinary R*Tree.
///
/// Each wiki is cut into bands of rank, and each band into leaves by position. A query over a large area then finds
/// its answer among the few leaves of the first bands, and one over a small area opens a leaf or two in each.
struct TreePacker {
  private struct Point {
    let latitude: Int32
    let longitude: Int32
    let id: Int32
  }

  private static let capacity = NodeFormat.capacity
  private static let bandGrowth = 8

  private let connection: Connection
  private let insertNode: Statement
  private let insertParent: Statement
  private var lastNumber = NodeFormat.rootNumber
  private var leafOfArticle: [Int32] = []

  /// `wikis` are the ranges of article ids, which follow each other from 1.
  static func pack(_ wikis: [Range<Int>], in connection: Connection) throws {
    for table in ["packed_index", "recent_index"] {
      try connection.execute("DELETE FROM \(table)_node; DELETE FROM \(table)_parent; DELETE FROM \(table)_rowid")
    }
    try connection.run("INSERT INTO recent_index_node VALUES (1, ?)", NodeFormat.blob(of: [], depth: 0))
    var packer = try TreePacker(connection)
    try packer.write(wikis.flatMap(bands))
  }

  private init(_ connection: Connection) throws {
    self.connection = connection
    insertNode = try connection.prepare("INSERT INTO packed_index_node VALUES (?, ?)")
    insertParent = try connection.prepare("INSERT INTO packed_index_parent VALUES (?, ?)")
  }

  private static func bands(of ids: Range<Int>) -> [Range<Int>] {
    var bands = [Range<Int>]()
    var rest = ids
    var size = capacity * capacity
    while !rest.isEmpty {
      bands.append(rest.prefix(size))
      rest = rest.dropFirst(size)
      size *= bandGrowth
    }
    return bands
  }

  private mutating func write(_ bands: [Range<Int>]) throws {
    leafOfArticle = Array(repeating: 0, count: bands.last?.upperBound ?? 1)
    // SQLite cannot delete from a tree whose root has a single child.
    let isOneLeaf = leafOfArticle.count - 1 <= Self.capacity
    var level: [[NodeEntry]] = []
    for band in bands {
      var points = try connection.mapArticlePositions(ids: band) { id, position in
        Point(
          latitude: GridBox.units(position.latitude), longitude: GridBox.units(position.longitude),
          id: Int32(clamping: id))
      }
      points.withUnsafeMutableBufferPointer { Self.arrange($0) }
      let entries = points.lazy.map {
        let box = GridBox(south: $0.latitude, north: $0.latitude, west: $0.longitude, east: $0.longitude)
        return NodeEntry(id: $0.id, box: box, best: $0.id, worst: $0.id)
      }
      level.append(isOneLeaf ? Array(entries) : try writeNodes(of: entries, height: 0))
    }
    var height = isOneLeaf ? 0 : 1
    while level.joined().count > Self.capacity {
      // Bands share a node only when there are too many of them to share the root.
      if level.allSatisfy({ $0.count == 1 }) { level = [Array(level.joined())] }
      level = try level.map { try writeNodes(of: $0, height: height) }
      height += 1
    }
    try writeNode(NodeFormat.rootNumber, entries: Array(level.joined()), height: height)
    try writeLeafNumbers()
  }

  private mutating func writeNodes(of entries: some RandomAccessCollection<NodeEntry>, height: Int) throws
    -> [NodeEntry]
  {
    try stride(from: 0, to: entries.count, by: Self.capacity).map { start in
      let members = entries.dropFirst(start).prefix(Self.capacity).sorted { $0.best < $1.best }
      lastNumber += 1
      try writeNode(lastNumber, entries: members, height: height)
      var parent = members[0]
      parent.id = lastNumber
      for member in members {
        parent.box.formUnion(member.box)
        parent.worst = max(parent.worst, member.worst)
      }
      return parent
    }
  }

  private mutating func writeNode(_ number: Int32, entries: [NodeEntry], height: Int) throws {
    insertNode.bind(number, at: 1)
    insertNode.bind(NodeFormat.blob(of: entries, depth: number == NodeFormat.rootNumber ? height : 0), at: 2)
    try insertNode.run()
    for entry in entries {
      guard height > 0 else {
        leafOfArticle[Int(entry.id)] = number
        continue
      }
      insertParent.bind(entry.id, at: 1)
      insertParent.bind(number, at: 2)
      try insertParent.run()
    }
  }

  /// The table is empty, so SQLite numbers its rows from 1, like the articles.
  private func writeLeafNumbers() throws {
    var rest = leafOfArticle.dropFirst()
    for batch in [100, 1] {
      let values = Array(repeating: "(?)", count: batch).joined(separator: ",")
      let insert = try connection.prepare("INSERT INTO packed_index_rowid (nodeno) VALUES \(values)")
      while rest.count >= batch {
        for position in 1...batch { insert.bind(rest.removeFirst(), at: Int32(position)) }
        try insert.run()
      }
    }
  }

  /// Orders points so that each run of a node's worth, and each run of such runs, is a compact patch of ground.
  private static func arrange(_ points: UnsafeMutableBufferPointer<Point>) {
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
  private static func partition(_ points: UnsafeMutableBufferPointer<Point>, at cut: Int, by key: (Point) -> Int32) {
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
