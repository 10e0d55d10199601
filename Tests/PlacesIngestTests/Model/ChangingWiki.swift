import PlacesDB
import PlacesIngest
import PlacesTestSupport

/// A wiki that is edited and breaks down at random, and the true history of each of its pages.
struct ChangingWiki {
  struct Page {
    var record: ArticleRecord
    var otherNames: [String]
    var isDeleted = false
    /// What the index still has of it, unless that is the page as it is.
    var staleEntry: ArticleRecord?
    var isUnindexed = false
    /// Since when the page has been as it is, and a search could have found it so.
    var unchangedSince = Timestamp.distantPast
    var earlierTitles: [String] = []

    var isIndexedAsItIs: Bool { staleEntry == nil && !isUnindexed }
  }

  static let reach = 5000.0

  private(set) var pages: [Int: Page] = [:]
  /// Deleted pages that the index has forgotten.
  private var purged: Set<Int> = []
  private let wiki: FakeWiki

  init(_ wiki: FakeWiki, using random: inout SeededRandom) {
    self.wiki = wiki
    for _ in 0..<160 { addPage(using: &random) }
    // The first ingest meets deleted pages that the index still has.
    for id in pages.keys where id % 12 == 0 { pages[id]?.isDeleted = true }
    for (id, page) in pages where page.isDeleted { pages[id]?.staleEntry = page.record }
    publish()
  }

  var livePages: [Page] { pages.keys.sorted().compactMap { pages[$0] }.filter { !$0.isDeleted } }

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
      switch random.integer(below: 3) {
      case 0:
        page.isDeleted = true
        if !isStale { purged.insert(id) }
      case 1:
        page.earlierTitles.append(page.record.title)
        page.otherNames.append(page.record.title)
        page.record.title += "a"
      default:
        page.record.coordinate = random.point(near: Rig.home, within: Self.reach)
      }
      pages[id] = page
    }
    publish()
  }

  mutating func loseShard(_ number: Int) {
    for id in pages.keys where id % 4 == number { pages[id]?.isUnindexed = true }
    publish()
  }

  mutating func catchUp(at now: Timestamp) {
    for (id, page) in pages where !page.isIndexedAsItIs {
      pages[id]?.staleEntry = nil
      pages[id]?.isUnindexed = false
      if page.isDeleted { purged.insert(id) } else { pages[id]?.unchangedSince = now }
    }
    publish()
  }

  /// Sets its limits and faults for one ingest. Says whether it is healthy.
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
    return fault > 5 && pages.values.allSatisfy { $0.isDeleted || $0.isIndexedAsItIs }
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
      state.unindexed = Set(pages.filter(\.value.isUnindexed).keys)
      state.staleEntries = pages.compactMapValues(\.staleEntry)
      state.otherNames = pages.mapValues(\.otherNames)
    }
  }
}
