import PlacesCommon
import PlacesDB

/// Where a link leads: to an article, or to one of its redirects. It is one integer, so that an `IntMap` can hold it.
struct LinkTarget: RawRepresentable {
  let rawValue: Int

  init(rawValue: Int) { self.rawValue = rawValue }
  init(redirectTo article: Int) { rawValue = ~article }

  var isRedirect: Bool { rawValue < 0 }
  /// The article's index among the dump's.
  var article: Int { isRedirect ? ~rawValue : rawValue }
}

/// Counts incoming links as CirrusSearch does: the pages of any namespace, redirects among them, that link to an
/// article or to one of its redirects. A page that does both counts once, whatever the order of the rows.
///
/// A dump has each link once, so a page can only repeat by linking through a redirect. Such links are few, and stay in
/// memory. The many direct links are counted at once. Those to articles with redirects also wait in a temporary file,
/// to be compared with the others at the end.
struct LinkCounter {
  /// A page id, which MediaWiki's wikis keep well within 31 bits.
  private typealias Source = Int32

  private static let linksPerLookUp = 1024

  /// The raw value of a ``LinkTarget`` for each id or title that `pagelinks` may name.
  var targets: IntMap
  private let hasRedirects: [Bool]
  /// For each article.
  private var directCounts: [Int]
  private var redirectedSources: [Set<Source>]
  /// Runs of sources, each after the complement of its article's index. A published dump has a target's links together.
  private let directLinks = ByteSpool()
  private var articleOfRun: Int?
  /// The links that wait to be looked up.
  private var pendingTargets: [Int] = []
  private var pendingSources: [Source] = []

  init(for articles: DumpArticles, targets: IntMap) {
    self.targets = targets
    hasRedirects = articles.entries.map { $0.lastRedirect != nil }
    directCounts = Array(repeating: 0, count: hasRedirects.count)
    redirectedSources = Array(repeating: [], count: hasRedirects.count)
  }

  @inline(__always)
  mutating func addLink(from source: Int, to target: Int) throws {
    pendingTargets.append(target)
    pendingSources.append(Source(truncatingIfNeeded: source) & .max)
    if pendingTargets.count == Self.linksPerLookUp { try lookUp() }
  }

  /// The count for each article.
  mutating func finish() throws -> [Int] {
    try lookUp()
    var counts = zip(directCounts, redirectedSources).map { $0 + $1.count }
    try forEachSpooledLink { source, article in
      if redirectedSources[article].contains(source) { counts[article] -= 1 }
    }
    return counts
  }

  private mutating func lookUp() throws {
    var runs: [Source] = []
    let targets = targets
    targets.forEachValue(of: pendingTargets) { link, value in
      let target = LinkTarget(rawValue: value)
      let article = target.article
      guard !target.isRedirect else {
        redirectedSources[article].insert(pendingSources[link])
        return
      }
      directCounts[article] += 1
      guard hasRedirects[article] else { return }
      if article != articleOfRun { runs.append(~Source(article)) }
      articleOfRun = article
      runs.append(pendingSources[link])
    }
    try runs.withUnsafeBytes { try directLinks.append($0) }
    pendingTargets.removeAll(keepingCapacity: true)
    pendingSources.removeAll(keepingCapacity: true)
  }

  private func forEachSpooledLink(_ body: (Source, _ article: Int) -> Void) throws {
    try directLinks.withBytes { bytes in
      var article = 0
      for offset in stride(from: 0, to: bytes.count, by: MemoryLayout<Source>.size) {
        let word = bytes.loadUnaligned(fromByteOffset: offset, as: Source.self)
        if word < 0 { article = Int(~word) } else { body(word, article) }
      }
    }
  }
}
