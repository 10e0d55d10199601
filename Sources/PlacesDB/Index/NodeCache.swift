/// The nodes of one R*Tree, decoded on demand.
///
/// Nodes stay where they are until `trim`, which is only called between queries, so a walk can point at them.
/// One thread uses a cache and no access to it overlaps another, so the checks for that are off where they would show.
final class NodeCache {
  /// Nodes in blocks of memory that are released together.
  private final class Arena {
    private static let blockLength = 16 << 10

    @exclusivity(unchecked) var addresses = IntMap()
    @exclusivity(unchecked) private var blocks: [UnsafeMutablePointer<Int32>] = []
    private var used = 0

    deinit { for block in blocks { block.deallocate() } }

    var byteCount: Int { blocks.count * Self.blockLength * 4 + addresses.count * 48 }

    func allocate(length: Int) -> UnsafeMutablePointer<Int32> {
      if blocks.isEmpty || used + length > Self.blockLength {
        blocks.append(.allocate(capacity: Self.blockLength))
        used = 0
      }
      used += length
      return blocks[blocks.count - 1] + (used - length)
    }
  }

  private static let greatestDepth = 40

  private let table: String
  private let connection: Connection
  private let hasRankedPoints: Bool
  private var select: Statement?
  @exclusivity(unchecked) private var cachedRoot: Node?
  // Leaves go first when room runs out: there are fifty times as many, and each serves fewer queries.
  @exclusivity(unchecked) private var leaves = Arena()
  @exclusivity(unchecked) private var branches = Arena()

  init(table: String, in connection: Connection, hasRankedPoints: Bool) {
    self.table = table
    self.connection = connection
    self.hasRankedPoints = hasRankedPoints
  }

  var byteCount: Int { leaves.byteCount + branches.byteCount }

  func trim(toBytes budget: Int) {
    guard byteCount > budget else { return }
    leaves = Arena()
    cachedRoot = nil
    if branches.byteCount > budget / 2 { branches = Arena() }
  }

  func root() throws -> Node {
    if let cachedRoot { return cachedRoot }
    let root = try decode(NodeFormat.rootNumber, height: nil, origin: 0)
    cachedRoot = root
    return root
  }

  /// For a table that has several trees.
  func root(numbered number: Int32) throws -> Node {
    // Under a key that no child has, since a damaged tree may have the node as a child too.
    let key = Int(number) - (1 << 32)
    if let root = Node(address: branches.addresses[key] ?? leaves.addresses[key]) { return root }
    let root = try decode(number, height: nil, origin: number)
    (root.height == 0 ? leaves : branches).addresses.set(root.address, for: key)
    return root
  }

  /// Heights fall and each node has one way in, so even a damaged tree is walked in bounded time.
  @inline(__always)
  func child(_ index: Int, of parent: Node) throws -> Node {
    let number = parent[index].id
    let height = parent.height - 1
    let origin = (parent.origin &* 0x2f0b_4c47) &+ Int32(truncatingIfNeeded: index &+ 1)
    let arena = height == 0 ? leaves : branches
    guard let node = Node(address: arena.addresses[Int(number)]) else {
      let node = try decode(number, height: height, origin: origin)
      arena.addresses.set(node.address, for: Int(number))
      return node
    }
    guard node.origin == origin, node.height == height else { throw damage(number, "has two parents") }
    return node
  }

  @inline(never)
  private func decode(_ number: Int32, height: Int?, origin: Int32) throws -> Node {
    let select = try select ?? connection.prepare("SELECT data FROM \(table)_node WHERE nodeno = ?")
    self.select = select
    select.bind(number, at: 1)
    defer { select.reset() }
    guard let blob = try select.step()?.bytes(0), let count = NodeFormat.count(in: blob) else {
      throw damage(number, "is missing or cut short")
    }
    let height = height ?? NodeFormat.depth(of: blob)
    guard height <= Self.greatestDepth else { throw damage(number, "is too deep") }
    return withUnsafeTemporaryAllocation(byteCount: 2048, alignment: 8) { scratch in
      var entries = UnsafeMutableBufferPointer(rebasing: scratch.bindMemory(to: NodeEntry.self).prefix(count))
      var isSorted = true
      for index in 0..<count {
        entries[index] = NodeFormat.entry(index, in: blob)
        if index > 0, entries[index].best < entries[index - 1].best { isSorted = false }
      }
      if !isSorted { entries.sort { $0.best < $1.best } }
      let compact = hasRankedPoints && height == 0
      let memory = (height == 0 ? leaves : branches).allocate(length: Node.length(compact: compact))
      return Node(memory: memory, entries: entries, height: height, compact: compact, origin: origin)
    }
  }

  private func damage(_ number: Int32, _ fault: String) -> PlacesError {
    PlacesError.damaged("node \(number) of \(table) \(fault)").at(file: connection.path)
  }
}
