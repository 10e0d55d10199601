import Foundation
import PlacesCommon
import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// Random sequences of ingest, refresh, import, dump and kill, against a wiki that goes stale and breaks down.
struct HistoryTests {
  /// The last two seeds delete a page that a table has described.
  @Test(arguments: Set(1...rounds(18, soak: 400)).union([333, 395]).sorted())
  func nothingIsFalseAndNothingIsLost(seed: Int)
    async throws
  {
    let history = try History(seed: seed)
    for _ in 0..<30 { try await history.liveOneDay() }
    try await history.recover()
  }
}

/// A database, the wiki that it follows, and what must be true of the two.
private final class History {
  private struct Snapshot {
    let day: Date
    let pages: [ChangingWiki.Page]
  }

  /// What the database holds of a page.
  private struct Known {
    let record: ArticleRecord
    let text: String?
    let otherNames: [String]
  }

  private let rig: Rig
  private var random: SeededRandom
  private var wiki: ChangingWiki
  private var snapshots: [Snapshot] = []
  private var circles: [Circle] = []
  private var savedIDs: Set<Int?> = []
  private var ownTitles: Set<String> = []
  /// The pages that a table has had a row about.
  private var describedIDs: Set<Int> = []
  private var known: [Int: Known] = [:]
  private var steps: [String] = []
  private var fullCount = 0

  init(seed: Int) throws {
    rig = try Rig([])
    random = SeededRandom(seed: seed)
    wiki = ChangingWiki(rig.wiki, using: &random)
  }

  private var now: Timestamp { Timestamp(rig.clock.now) }
  private var story: Comment { Comment(rawValue: steps.joined(separator: ", ")) }

  func liveOneDay() async throws {
    let sinceMidnight = rig.clock.now.timeIntervalSince1970.truncatingRemainder(dividingBy: 86_400)
    rig.clock.sleep(seconds: 86_400 - sinceMidnight + 3600)
    snapshots.append(Snapshot(day: rig.clock.now, pages: wiki.livePages))
    switch random.integer(below: 14) {
    case 0..<4: wiki.edit(at: now, using: &random)
    case 4: wiki.loseShard(random.integer(below: 4))
    case 5..<10: wiki.catchUp(at: now)
    case 10..<12: wiki.handOverTitle(at: now, using: &random)
    case 12: wiki.dropPage(at: now, using: &random)
    default: break
    }
    let choice = random.integer(below: 10)
    switch choice {
    case 0: try importDump()
    case 1: try importTable()
    case 2: try saveArticle()
    default: try await ingest(refreshing: choice >= 7)
    }
    try checkFullAnswers()
    try checkLists()
    try checkKnowledge(mayDropArticles: choice == 0)
  }

  /// Whatever went before, a refresh from a healthy wiki ends with all of it.
  func recover() async throws {
    wiki.catchUp(at: now)
    wiki.restoreDroppedPage(at: now)
    while !wiki.setConditions(using: &random) {}
    rig.clock.sleep(seconds: 8 * 86_400)
    let summary = try await rig.ingest(meters: ChangingWiki.reach + 10) { $0.refreshes = true }
    #expect(summary.shortfalls.isEmpty, story)
    let fetched = Set(try rig.places.allArticles().filter { $0.fetchedAt != nil }.map(\.pageID))
    let stored = try rig.stored.filter { fetched.contains($0.pageID) }
    #expect(stored == BruteForce(wiki.livePages.map(\.record)).records, story)
    #expect(fullCount > 0)
  }

  private func ingest(refreshing: Bool) async throws {
    let isHealthy = wiki.setConditions(using: &random)
    if circles.isEmpty || !refreshing && random.chance(0.6) {
      let center = random.point(near: Rig.home, within: 4000)
      circles.append(Circle(center: center, radius: random.pick([1500, 3000, 6000])))
    }
    let circle = random.pick(circles.suffix(refreshing ? 99 : 2))
    let textCount = random.pick([0, 0, 20])
    steps.append("\(refreshing ? "refresh" : "ingest") \(circles.firstIndex(of: circle) ?? 0)")
    let request = refreshing && random.chance(0.3) ? IngestRequest.stored() : .area(Area(circle))
    do {
      let summary = try await rig.ingest(request) { request in
        request.refreshes = refreshing
        request.introductions = textCount
      }
      if isHealthy { #expect(summary.shortfalls.isEmpty, story) }
    } catch is CancellationError {
      steps.append("killed")
    }
  }

  private func importDump() throws {
    let snapshot = random.pick(snapshots.suffix(6))
    var dump = try DumpWriter(folder: rig.scratch["dump \(snapshots.count)"])
    dump.date = snapshot.day.dayText.replacing("-", with: "")
    steps.append("dump of \(dump.date)")
    let records = snapshot.pages.map(\.record)
    let redirects = snapshot.pages.flatMap { page in page.otherNames.map { (name: $0, target: page.record.title) } }
    try dump.write(records)
    try dump.write(
      "page",
      rows: records.map { DumpWriter.page($0.pageID ?? 0, $0.title, length: $0.length ?? 0) }
        + redirects.enumerated().map { DumpWriter.page(10_000 + $0, $1.name, isRedirect: true) })
    try dump.write(
      "redirect", rows: redirects.enumerated().map { "\(10_000 + $0),0,\(DumpWriter.title($1.target)),'',''" })
    _ = try rig.places.importDump(DumpFolder(path: dump.folder.path), mayRemoveMost: true, now: rig.clock.now) { _ in }
    ownTitles.formIntersection(try rig.stored.map(\.title))
  }

  /// A place of the user's own, and a row about a page of the wiki.
  private func importTable() throws {
    steps.append("table")
    let own = ArticleRecord(
      pageID: nil, title: "Own \(snapshots.count)", coordinate: random.point(near: Rig.home, within: 4000))
    let page = random.pick(wiki.livePages).record
    // A row that shares nothing but its page id with the stored one is another place, as OwnPlaceHistoryTests has it.
    let stored = try rig.places.article(pageID: page.pageID ?? 0)
    let isUnrecognisable = stored.map { $0.title != page.title && $0.coordinate != page.coordinate } ?? false
    let rows = isUnrecognisable ? [own] : [own, page]
    try rig.places.importTable(at: rig.scratch.write(rows.table, to: "table.tsv"))
    ownTitles.insert(own.title)
    if let id = rows.last?.pageID { describedIDs.insert(id) }
  }

  private func saveArticle() throws {
    guard let id = known.keys.sorted().randomElement(using: &random) else { return }
    steps.append("save \(id)")
    try rig.places.save(try #require(try rig.places.article(pageID: id)))
    savedIDs.insert(id)
  }

  /// A `full` answer has each page as it is, and no deleted or redirect page, unless that has changed since the coverage's date.
  private func checkFullAnswers() throws {
    let small = (0..<8).map { _ in Circle(center: random.point(near: Rig.home, within: 4000), radius: 900) }
    for circle in circles + small {
      let answer = try rig.places.top(.max, within: Distance(validMeters: circle.radius), of: circle.center)
      guard answer.coverage == .full else { continue }
      fullCount += 1
      let since = try #require(
        try rig.places.read { try $0.coverage.coveredSince(Area(circle), in: $0.stored("en")) }, story)
      let found = Dictionary(answer.articles.map { ($0.pageID, $0.record) }) { first, _ in first }
      let wrong = wiki.pages.filter { id, page in
        guard page.unchangedSince < since, !page.isArticle || page.isFindable else { return false }
        // Geosearch lists a redirect page like an article, so one is as old as its row, which a refresh renews.
        guard !page.isRedirect else { return found[id]?.fetchedAt.map { $0 > page.unchangedSince } ?? false }
        // An imported row, which has no date, is the user's until a refresh.
        guard page.isArticle, circle.measure(page.record.coordinate) != nil else { return found[id]?.fetchedAt != nil }
        return found[id]?.title != page.record.title || found[id]?.coordinate != page.record.coordinate
      }
      #expect(wrong.keys.sorted() == [], "\(story): \(wrong.map { ($1, found[$0]) })")
    }
  }

  private func checkLists() throws {
    let saved = try rig.places.savedArticles()
    let storedIDs = Set(try rig.stored.map(\.pageID))
    #expect(saved.count == savedIDs.count, story)
    #expect(Set(saved.compactMap(\.article).map(\.pageID)) == savedIDs.intersection(storedIDs), story)
    // A page that the user has described is left as their own place when the wiki deletes it.
    let deleted = describedIDs.compactMap { wiki.pages[$0] }.filter { !$0.isArticle }
    let remainders = Set(deleted.flatMap { $0.earlierTitles + [$0.record.title] })
    #expect(try Set(rig.stored.filter { $0.pageID == nil }.map(\.title)).subtracting(remainders) == ownTitles, story)
    #expect(try rig.places.check() == [], story)
  }

  /// No page of this wiki ever loses a detail, so the database must not, and all that it has must have been true.
  private func checkKnowledge(mayDropArticles: Bool) throws {
    let before = known
    known = [:]
    for article in try rig.places.allArticles() {
      guard let id = article.pageID else { continue }
      known[id] = try Known(
        record: article.record, text: rig.places.introduction(of: article),
        otherNames: rig.places.otherNames(of: article))
    }
    let untrue = known.filter { id, stored in
      guard let page = wiki.pages[id] else { return true }
      let titles = page.earlierTitles + [page.record.title]
      let isTextTrue = stored.text.map { text in titles.contains { text.hasPrefix($0 + " is invented.") } } ?? true
      return !titles.contains(stored.record.title) || !isTextTrue
        || !stored.otherNames.allSatisfy(page.otherNames.contains)
    }
    let lost = before.filter { id, old in
      guard let new = known[id] else { return !mayDropArticles && wiki.pages[id]?.isArticle == true }
      return old.text != nil && new.text == nil || !old.otherNames.isEmpty && new.otherNames.isEmpty
        || old.record.description != nil && new.record.description == nil
        || old.record.links != nil && new.record.links == nil
    }
    #expect(untrue.keys.sorted() == [], story)
    #expect(lost.keys.sorted() == [], story)
  }
}
