/// The cache of the state that a database's readers last saw.
final class LatestCache: Sendable {
  /// For a reader that cannot share.
  let budgetOfOneReader: Int
  private let budget: Int
  private let cache = Locked<FileCache?>(nil)

  init(budget: Int, readerCount: Int = 1) {
    self.budget = budget
    budgetOfOneReader = budget / max(1, readerCount)
  }

  var current: FileCache? { cache.withLock { $0 } }

  /// Readers that find a commit at the same time all get the cache that the first of them made.
  func cache(for stamp: FileStamp, orRead read: () throws -> FileState) throws -> FileCache {
    if let current, current.state.stamp == stamp { return current }
    let made = FileCache(of: try read(), budget: budget)
    return replace { $0?.state.stamp == stamp ? $0 : made } ?? made
  }

  func trim(_ full: FileCache) { replace { $0 === full ? full.trimmed() : $0 } }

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
