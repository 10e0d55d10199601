/// One state of the file, with what has been read of it.
final class FileCache: Sendable {
  /// A packed article's share of the blocks and the nodes.
  private static let typicalArticleBytes = 160
  private static let packedArticlesPerEntry = 6

  let state: FileState
  let entries: SharedCache
  /// How many of each wiki's best articles are cached with their ``RecordBlock/Label``s.
  let labelledCount: Int
  private let budget: Int

  /// The new cache takes over the entries of an earlier state that had the same articles.
  convenience init(of state: FileState, budget: Int, after earlier: FileCache? = nil) {
    let kept = earlier.flatMap { state.hasSameArticles(as: $0.state) ? $0.entries : nil }
    let entryCount = state.ids.packedEnd / Self.packedArticlesPerEntry + state.ids.recentCount + 4096
    self.init(state: state, entries: kept ?? SharedCache(budget: budget, entryCount: entryCount), budget: budget)
  }

  private init(state: FileState, entries: SharedCache, budget: Int) {
    self.state = state
    self.entries = entries
    self.budget = budget
    // The very best are in most wide answers. Any more get labels only from what the records leave spare.
    let labelBytes = max(budget / 7, budget - state.ids.count * Self.typicalArticleBytes)
    let affordableCount = labelBytes / RecordBlock.typicalLabelByteCount / max(1, state.wikis.count)
    // A block has articles from all over its band, so a band has labels throughout or not at all.
    let largestCount = state.wikis.map(\.packedIDs.count).max() ?? 0
    let bands = RankBands(nodeCapacity: NodeBlob.capacity).ranges(covering: largestCount)
    labelledCount = bands.last { $0.upperBound <= affordableCount }?.upperBound ?? 0
  }

  func trimmed() -> FileCache { FileCache(state: state, entries: entries.trimmed(), budget: budget) }
}

/// The ``FileCache`` of the state that a database's snapshots last saw.
final class LatestCache: Sendable {
  /// For a snapshot that cannot share.
  let budgetOfOneSnapshot: Int

  private let budget: Int
  private let cache = Locked<FileCache?>(nil)

  init(budget: Int, snapshotCount: Int = 1) {
    self.budget = budget
    budgetOfOneSnapshot = budget / max(1, snapshotCount)
  }

  var current: FileCache? { cache.withLock { $0 } }

  /// The connection holds the lock. Snapshots that find a commit at the same time get the cache that the first made.
  func cache(for stamp: FileStamp, of connection: Connection) throws -> FileCache {
    let earlier = current
    if let earlier, earlier.state.stamp == stamp { return earlier }
    let state = try FileState(of: connection, stamp: stamp, after: earlier?.state)
    let made = FileCache(of: state, budget: budget, after: earlier)
    return replace { $0?.state.stamp == stamp ? $0 : made } ?? made
  }

  func trim(_ full: FileCache) {
    guard current === full else { return }
    let successor = full.trimmed()
    replace { $0 === full ? successor : $0 }
  }

  func clear() { replace { _ in nil } }

  /// Freeing a cache takes a while, so that waits until the lock is free.
  @discardableResult
  private func replace(with successor: (FileCache?) -> FileCache?) -> FileCache? {
    var old: FileCache?
    let new = cache.withLock { cache in
      old = cache
      cache = successor(cache)
      return cache
    }
    withExtendedLifetime(old) {}
    return new
  }
}
