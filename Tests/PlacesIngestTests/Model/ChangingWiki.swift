import PlacesDB
import PlacesIngest
import PlacesTestSupport

/// A wiki that is edited and breaks down at random, and the true history of each of its pages.
struct ChangingWiki {
  struct Page {
    var record: ArticleRecord
    var otherNames: [String]
    var isDeleted = false
    /// A redirect page that has a position.
    var isRedirect = false
    /// What the index still has of it, unless that is the page as it is.
    var staleEntry: ArticleRecord?
    var isUnindexed = false
    /// It has fallen out of the index, and stays out when the index catches up.
    var hasDroppedOut = false
    /// Since when the page has been as it is, and a search could have found it so.
    var unchangedSince = Timestamp.distantPast
    var earlierTitles: [String] = []

    var isArticle: Bool { !isDeleted && !isRedirect }
    /// Whether the index has it where it is, if perhaps under an earlier title.
    var isFindable: Bool { !isUnindexed && !hasDroppedOut && !hasStalePosition }
    var hasStalePosition: Bool { (staleEntry ?? record).coordinate != record.coordinate }
    var hasStaleTitle: Bool { (staleEntry ?? record).title != record.title }

    mutating func rename(to title: String) {
      earlierTitles.append(record.title)
      record.title = title
    }
  }

  static let reach = 5000.0

  private(set) var pages: [Int: Page] = [:]
  /// Deleted pages that the index has forgotten.
  private var purged: Set<Int> = []
  private var renameCount = 0
  private let wiki: FakeWiki

  init(_ wiki: FakeWiki, using random: inout SeededRandom) {
    self.wiki = wiki
    for _ in 0..<160 { addPage(using: &random) }
    // The first ingest meets redirect pages, and deleted pages that the index still has.
    for id in pages.keys where id % 12 == 5 { pages[id]?.isRedirect = true }
    for id in pages.keys where id % 12 == 0 { pages[id]?.isDeleted = true }
    for (id, page) in pages where page.isDeleted { pages[id]?.staleEntry = page.record }
    publish()
  }

  var livePages: [Page] { pages.keys.sorted().compactMap { pages[$0] }.filter(\.isArticle) }

  /// The index follows some of the edits at once, and the others only when it catches up.
  mutating func edit(at now: Timestamp, using random: inout SeededRandom) {
    for _ in 0..<1 + random.integer(below: 25) {
      let isStale = random.chance(0.5)
      guard random.chance(0.75), var page = livePages.randomElement(using: &random) else {
        let id = addPage(using: &random)
        pages[id]?.isUnindexed = isStale
        pages[id]?.unchangedSince = now
        continue
      }
      let id = page.record.pageID ?? 0
      page.staleEntry = isStale ? page.staleEntry ?? page.record : nil
      page.unchangedSince = now
      switch random.integer(below: 4) {
      case 0:
        page.isDeleted = true
        if !isStale { purged.insert(id) }
      case 1:
        page.otherNames.append(page.record.title)
        page.rename(to: newTitle())
      case 2:
        page.isRedirect = true
      default:
        page.record.coordinate = random.point(near: Rig.home, within: Self.reach)
      }
      pages[id] = page
    }
    publish()
  }

  /// One article makes way for another, which takes its title. The index sees neither rename.
  mutating func handOverTitle(at now: Timestamp, using random: inout SeededRandom) {
    let pair = livePages.filter(\.isFindable).shuffled(using: &random).prefix(2)
    for (var page, title) in zip(pair, [newTitle(), pair[0].record.title]) {
      page.staleEntry = page.staleEntry ?? page.record
      page.rename(to: title)
      page.unchangedSince = now
      pages[page.record.pageID ?? 0] = page
    }
    publish()
  }

  /// One article falls out of the index, and the one that fell out before is back.
  mutating func dropPage(at now: Timestamp, using random: inout SeededRandom) {
    restoreDroppedPage(at: now)
    pages[random.pick(livePages).record.pageID ?? 0]?.hasDroppedOut = true
    publish()
  }

  mutating func restoreDroppedPage(at now: Timestamp) {
    for (id, page) in pages where page.hasDroppedOut {
      pages[id]?.hasDroppedOut = false
      pages[id]?.unchangedSince = now
    }
    publish()
  }

  mutating func loseShard(_ number: Int) {
    for id in pages.keys where id % 4 == number { pages[id]?.isUnindexed = true }
    publish()
  }

  mutating func catchUp(at now: Timestamp) {
    for (id, page) in pages where page.staleEntry != nil || page.isUnindexed {
      pages[id]?.staleEntry = nil
      pages[id]?.isUnindexed = false
      if page.isDeleted { purged.insert(id) }
      if !page.isFindable { pages[id]?.unchangedSince = now }
    }
    publish()
  }

  /// Sets its limits and faults for one ingest. Says whether an ingest must finish, as it must in spite of redirect
  /// pages, a few stale titles and a page that has dropped out of the index.
  func setConditions(using random: inout SeededRandom) -> Bool {
    let fault = random.integer(below: 12)
    let firstCall = wiki.calls.count + 1 + random.integer(below: 6)
    let rowLimit = random.pick([500, 60, 25, 25])
    let documentLimit = random.pick([500, 500, 60])
    wiki.change { [pages] state in
      state.rowLimit = rowLimit
      state.documentLimit = documentLimit
      state.isPlain = fault == 0
      state.emptyRankings = fault == 1 ? pages.mapValues { _ in .max } : [:]
      state.silentModules = fault == 2 ? ["extracts", "description"] : []
      state.fault = { call in
        guard call.number >= firstCall else { return nil }
        // Nothing is written between a request and its answer, so this leaves the file as a kill would.
        if fault == 3 || fault == 4 { throw CancellationError() }
        let isDown = fault == 5 && (call.isListing || call.isSearchWindow)
        return isDown ? HTTPResponse(#"{"errors": [{"code": "cirrussearch-backend-error"}]}"#) : nil
      }
    }
    let isInStep = livePages.allSatisfy { !$0.isUnindexed && !$0.hasStalePosition }
    return fault > 5 && isInStep && livePages.count(where: \.hasStaleTitle) <= 4
  }

  private mutating func newTitle() -> String {
    renameCount += 1
    return "Renamed \(renameCount)"
  }

  @discardableResult
  private mutating func addPage(using random: inout SeededRandom) -> Int {
    let id = pages.count + 1
    let position = random.point(near: Rig.home, within: Self.reach)
    var record = ArticleRecord(pageID: id, title: "Page \(id)", coordinate: position)
    record.description = "About \(id)"
    record.links = 1 + random.integer(below: 40)
    record.length = 100 + id
    pages[id] = Page(record: record, otherNames: ["Alias \(id)"])
    return id
  }

  private func publish() {
    wiki.change { state in
      state.pages = pages.keys.sorted().filter { !purged.contains($0) }.compactMap { pages[$0]?.record }
      state.deleted = Set(pages.filter(\.value.isDeleted).keys)
      state.redirects = Set(pages.filter(\.value.isRedirect).keys)
      state.unindexed = Set(pages.filter { $1.isUnindexed || $1.hasDroppedOut }.keys)
      state.staleEntries = pages.compactMapValues(\.staleEntry)
      state.otherNames = pages.mapValues(\.otherNames)
    }
  }
}
