/// One snapshot's way to the nodes of the file's trees: from the cache, or else from their rows.
///
/// A node stays valid until the reader is given another cache, which is never during a walk.
final class NodeReader {
  private static let maximumHeight = 40

  private let lock: ReadLock
  private var selects = [Statement?](repeating: nil, count: StoredTree.Table.allCases.count)
  // One thread uses a reader, and a check of overlapping access would cost as much as a look-up.
  @exclusivity(unchecked) private var cache: SharedCache?
  @exclusivity(unchecked) private var cached: SharedCache.Table?
  /// The nodes that the cache refused during this query.
  @exclusivity(unchecked) private var refused = RefusedNodes()
  /// Coverage changes without the articles, so its nodes are not in the cache that outlives such a commit.
  private var coverageNodes: [Int32: NodeStorage] = [:]

  init(_ lock: ReadLock) { self.lock = lock }

  /// The reader keeps the cache alive until it is given another or `nil`.
  func use(_ cache: SharedCache?) {
    self.cache = cache
    cached = cache?.table
    releaseRefused()
  }

  /// No walk may be under way.
  func releaseRefused() { if !refused.storage.isEmpty { refused = RefusedNodes() } }

  /// No walk of the coverage may be under way.
  func forgetCoverage() { coverageNodes = [:] }

  /// Returns a node. Pass `nil` as a root's height, which is read from its bytes.
  @inline(__always)
  func node(_ number: Int32, of table: StoredTree.Table, height: Int?, pathHash: Int32) throws -> Node {
    if let key = table.cacheKey(number), let address = cached?.address(of: key) { return Node(at: address) }
    return try uncachedNode(number, of: table, height: height, pathHash: pathHash)
  }

  @inline(__always)
  func prefetchLeaf(_ number: Int32, of table: StoredTree.Table) {
    guard let key = table.cacheKey(number), let address = cached?.address(of: key, isPeek: true) else { return }
    prefetch(address, byteCount: Node.searchedLeafByteCount)
  }

  func damage(_ fault: String, node number: Int32, of table: StoredTree.Table) -> PlacesError {
    PlacesError.damaged("node \(number) of \(table.name) \(fault)").at(file: lock.file.connection.name)
  }

  @inline(never)
  private func uncachedNode(_ number: Int32, of table: StoredTree.Table, height: Int?, pathHash: Int32) throws -> Node {
    guard let key = table.cacheKey(number) else {
      let storage = try coverageNodes[number] ?? read(number, of: table, height: height, pathHash: pathHash)
      coverageNodes[number] = storage
      return storage.node
    }
    if let storage = refused[key] { return storage.node }
    let storage = try read(number, of: table, height: height, pathHash: pathHash)
    let node = storage.node
    if cache?.insert(at: node.address, ownedBy: storage, for: key, byteCount: node.byteCount) != true {
      refused.add(storage, for: key)
    }
    return node
  }

  private func read(_ number: Int32, of table: StoredTree.Table, height: Int?, pathHash: Int32) throws -> NodeStorage {
    let connection = try lock.connection()
    let select =
      try selects[table.rawValue] ?? connection.prepare("SELECT data FROM \(table.name)_node WHERE nodeno = ?")
    selects[table.rawValue] = select
    select.bind(number, at: 1)
    defer { select.reset() }
    guard let blob = try select.step()?.bytes(0).flatMap(NodeBlob.init) else {
      throw damage("is missing or cut short", node: number, of: table)
    }
    let height = height ?? blob.depth
    guard height <= Self.maximumHeight else { throw damage("is too deep", node: number, of: table) }
    return NodeStorage.decode(blob, numbered: number, height: height, hasRecords: table.hasRecords, pathHash: pathHash)
  }
}

private struct RefusedNodes {
  private(set) var storage: [NodeStorage] = []
  private var indexes: IntMap?

  subscript(key: CacheKey) -> NodeStorage? { indexes?[Self.number(of: key)].map { storage[$0] } }

  mutating func add(_ node: NodeStorage, for key: CacheKey) {
    if indexes == nil { indexes = IntMap() }
    indexes?.set(storage.count, for: Self.number(of: key))
    storage.append(node)
  }

  private static func number(of key: CacheKey) -> Int { Int(key.number) << 8 | Int(key.kind.rawValue) }
}
