import PlacesSQLite

/// The library's walk in rank order, over a ``LimitTree`` and with nothing checked.
struct LimitWalk {
  private typealias Node = LimitTree.Node

  /// A node's entries that remain to be visited.
  struct Open {
    let node: LimitTree.Node
    var entries: UInt64
  }

  private static var cacheLineBytes: Int { 64 }
  private static var maximumPrefetchCount: Int { 8 }
  private static var wideBranchRatio: Int { 8 }

  private let nodes: UnsafePointer<Int32>
  private let window: LimitWindow
  /// A winner tree, whose seats start at `capacity`. A score is a rank above a seat.
  private let scores: UnsafeMutablePointer<Int64>
  private let seats: UnsafeMutablePointer<Open>
  private var capacity = 32
  private var takenCount = 0

  /// The memory has room for a seat and four scores for each node.
  init(
    _ tree: LimitTree, in window: LimitWindow, scores: UnsafeMutablePointer<Int64>, seats: UnsafeMutablePointer<Open>
  ) {
    nodes = UnsafePointer(tree.nodes)
    self.window = window
    self.scores = scores
    self.seats = seats
    scores.initialize(repeating: .max, count: 2 * capacity)
    enter(Node(words: nodes))
  }

  var isAtEnd: Bool { scores[1] == .max }

  @inline(__always)
  static func prefetch(_ start: UnsafeRawPointer, byteCount: Int) {
    for offset in stride(from: 0, to: byteCount, by: cacheLineBytes) { places_prefetch(start + offset) }
  }

  /// Writes the places of the next records that may lie in the window, and returns how many.
  mutating func fill(_ links: UnsafeMutablePointer<Int32>, wanting wanted: Int) -> Int {
    var count = 0
    while count < wanted, !isAtEnd {
      let seat = Int(UInt32(truncatingIfNeeded: scores[1]))
      let first = seats[seat]
      let index = first.entries.trailingZeroBitCount
      place(Open(node: first.node, entries: first.entries & (first.entries &- 1)), at: seat)
      guard first.node.height == 0 else {
        enterChild(index, of: first.node)
        continue
      }
      let south = first.node.south[index]
      let west = first.node.west[index]
      links[count] = first.node.link[index]
      count &+= window.mayTouch(south: south, north: south, west: west, east: west) ? 1 : 0
    }
    return count
  }

  @inline(__always)
  private mutating func enterChild(_ index: Int, of node: Node) {
    let mayTouch = window.mayTouch(
      south: node.south[index], north: node.north[index], west: node.west[index], east: node.east[index])
    if mayTouch { enter(Node(words: nodes + Int(node.link[index]))) }
  }

  private mutating func enter(_ node: Node) {
    var entries = overlappingEntries(of: node)
    if node.height == 1 { prefetchLeaves(entries, of: node) }
    if node.height > 1 { entries = enterWideBranches(among: entries, of: node) }
    guard entries != 0 else { return }
    if takenCount == capacity { grow() }
    place(Open(node: node, entries: entries), at: takenCount)
    takenCount &+= 1
  }

  @inline(__always)
  private func overlappingEntries(of node: Node) -> UInt64 {
    let north = node.north
    let east = node.east
    return withUnsafeTemporaryAllocation(of: UInt64.self, capacity: 6) { [window] groups in
      groups[5] = 0
      let flags = UnsafeMutableRawBufferPointer(groups)
      for index in 0..<Node.columnLength {
        flags[index] = window.overlaps(
          south: node.south[index], north: north[index], west: node.west[index], east: east[index])
      }
      let bits = (0..<6).reduce(0 as UInt64) { $0 | ((groups[$1] &* 0x0102_0408_1020_4080) >> 56) &<< (8 &* $1) }
      return bits & ((1 &<< node.count) &- 1)
    }
  }

  @inline(__always)
  private func prefetchLeaves(_ entries: UInt64, of node: Node) {
    var rest = entries
    for _ in 0..<min(entries.nonzeroBitCount, Self.maximumPrefetchCount) {
      Self.prefetch(nodes + Int(node.link[rest.trailingZeroBitCount]), byteCount: Node.leafLength * 4)
      rest &= rest &- 1
    }
  }

  /// Returns the entries that are left.
  private mutating func enterWideBranches(among entries: UInt64, of node: Node) -> UInt64 {
    var left = entries
    var rest = entries
    while rest != 0 {
      let index = rest.trailingZeroBitCount
      rest &= rest &- 1
      let side = max(Int(node.north[index]) &- Int(node.south[index]), Int(node.east[index]) &- Int(node.west[index]))
      guard side / Self.wideBranchRatio > window.longerSide else { continue }
      left ^= 1 &<< index
      enterChild(index, of: node)
    }
    return left
  }

  @inline(__always)
  private func place(_ open: Open, at seat: Int) {
    seats[seat] = open
    var best = open.entries == 0 ? .max : Int64(open.node.rank[open.entries.trailingZeroBitCount]) << 32 | Int64(seat)
    var match = capacity &+ seat
    repeat {
      scores[match] = best
      best = min(best, scores[match ^ 1])
      match >>= 1
    } while match > 1
    scores[1] = best
  }

  private mutating func grow() {
    (scores + 2 * capacity).initialize(from: scores + capacity, count: capacity)
    (scores + 3 * capacity).initialize(repeating: .max, count: capacity)
    capacity *= 2
    for match in (1..<capacity).reversed() { scores[match] = min(scores[2 &* match], scores[2 &* match &+ 1]) }
  }
}
