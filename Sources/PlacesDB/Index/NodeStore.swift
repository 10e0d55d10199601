/// One reader's way to the nodes of the file's trees: from the cache, or else from their rows.
///
/// A node stays where it is until the store is given another cache, which is never during a walk.
final class NodeStore {
  private typealias Slots = SharedTable<StoredNode>.Slots

  private static let greatestDepth = 40

  private let connection: Connection
  private var selects = [Statement?](repeating: nil, count: StoredTree.Table.allCases.count)
  // One thread uses a store, and a check of overlapping access would cost as much as a look-up.
  @exclusivity(unchecked) private var cache: FileCache?
  @exclusivity(unchecked) private var branches: Slots?
  @exclusivity(unchecked) private var leaves: Slots?
  /// Those that the cache did not take.
  @exclusivity(unchecked) private var overflow: [Int: StoredNode] = [:]

  init(_ connection: Connection) { self.connection = connection }

  /// The store keeps the cache alive, and so the slots valid, until it is given another or `nil`.
  func use(_ cache: FileCache?) {
    self.cache = cache
    branches = cache?.branches.slots
    leaves = cache?.leaves.slots
    if !overflow.isEmpty { overflow = [:] }
  }

  /// A root has no height to go by, and is kept with the branches.
  @inline(__always)
  func node(_ number: Int32, of table: StoredTree.Table, height: Int?, origin: Int32) throws -> Node {
    // A damaged tree may have its root as a child too, or one node at two heights. Each is then an entry of its own.
    let key = Int(UInt32(bitPattern: number)) | table.rawValue << 32 | ((height ?? -1) &+ 1) << 40
    let cached = (height == 0 ? leaves : branches)?.firstValue(near: Self.home(of: number, in: table)) { stored in
      let label = stored._withUnsafeGuaranteedRef { $0.label }
      return label.key == key ? label.node : nil
    }
    return try cached ?? read(number, of: table, height: height, origin: origin, key: key)
  }

  @inline(__always)
  func prefetchLeaf(_ number: Int32, of table: StoredTree.Table) {
    guard let leaf = leaves?.address(at: Self.home(of: number, in: table)) else { return }
    prefetch(leaf, byteCount: StoredNode.compactByteCount)
  }

  func damage(_ fault: String, node number: Int32, of table: StoredTree.Table) -> PlacesError {
    PlacesError.damaged("node \(number) of \(table.name) \(fault)").at(file: connection.path)
  }

  /// Nodes are numbered from 1. The two large trees fill a table from its ends, and the small ones start in between.
  @inline(__always)
  private static func home(of number: Int32, in table: StoredTree.Table) -> Int {
    switch table {
    case .packed: Int(number)
    case .grouped: -Int(number)
    case .recent, .covered: Int(number) &+ table.rawValue &* 0x5555_5555
    }
  }

  @inline(never)
  private func read(_ number: Int32, of table: StoredTree.Table, height: Int?, origin: Int32, key: Int) throws -> Node {
    if let stored = overflow[key] { return stored.node }
    let select =
      try selects[table.rawValue] ?? connection.prepare("SELECT data FROM \(table.name)_node WHERE nodeno = ?")
    selects[table.rawValue] = select
    select.bind(number, at: 1)
    defer { select.reset() }
    guard let blob = try select.step()?.bytes(0), let count = NodeFormat.count(in: blob) else {
      throw damage("is missing or cut short", node: number, of: table)
    }
    let depth = height ?? NodeFormat.depth(of: blob)
    guard depth <= Self.greatestDepth else { throw damage("is too deep", node: number, of: table) }
    let stored = StoredNode.decode(
      blob, count: count, height: depth, compact: table.hasRankedPoints && depth == 0, origin: origin, key: key)
    let shared = cache?.isFull == false ? height == 0 ? cache?.leaves : cache?.branches : nil
    if shared?.insert(stored, home: Self.home(of: number, in: table)) != true { overflow[key] = stored }
    return stored.node
  }
}
