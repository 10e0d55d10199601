import PlacesDB

/// Stores what one wiki says of its pages during one ingest, and sees to it that no page is asked about twice.
final class DetailFetcher {
  /// More changes for the transaction that stores the pages.
  typealias Companion = (Writer, StoredWiki) throws -> Void

  private unowned let session: WikiSession
  /// Pages that have been stored, or found to be gone.
  private var settled: Set<Int> = []
  private(set) var gone: Set<Int> = []
  /// Where the wiki said that each page is, whether or not it was stored.
  private(set) var positions: [Int: Coordinate] = [:]
  /// Pages whose exact thumbnail address has come.
  var addressed: Set<Int> = []
  /// Pages that came with an area's articles but lie outside it. A later area may want them.
  private var spares: [Int: WikiPage] = [:]
  /// The properties that some page had. A module that gives nothing for any page is at fault, and erases nothing.
  private var working: Set<WikiPage.Property> = []

  init(session: WikiSession) { self.session = session }

  func hasAsked(about pageID: Int) -> Bool { settled.contains(pageID) || spares[pageID] != nil }

  func isSettled(_ pageID: Int) -> Bool { settled.contains(pageID) }

  func hasSpare(in circle: Circle) -> Bool {
    spares.values.contains { $0.position.flatMap { circle.measure($0.coordinate) } != nil }
  }

  /// Asks by id for those of the pages that have not been asked about, and stores them.
  func fetch(
    _ ids: [Int], listed: [ArticleRecord] = [], in area: Area, alongside: Companion = { _, _ in }
  ) async throws {
    let held = ids.compactMap { spares.removeValue(forKey: $0) }
    let heldIDs = Set(held.map(\.id))
    let unasked = ids.filter { !settled.contains($0) && !heldIDs.contains($0) }
    let fetched = try await session.pages(withIDs: unasked, asking: .all)
    try await store(held + fetched, listed: listed, in: area, alongside: alongside)
  }

  /// As `fetch`, for any number of pages, with a commit after each request.
  func fetchInBatches(_ ids: Set<Int>, in area: Area) async throws {
    for batch in ids.subtracting(settled).sorted().batches(of: WikipediaSource.idsPerRequest) {
      try await fetch(batch, in: area)
    }
  }

  /// Commits the pages that lie in the area or are stored already. `listed` is what a listing said of them.
  func store(
    _ answer: [WikiPage], listed: [ArticleRecord] = [], in area: Area, alongside: Companion = { _, _ in }
  ) async throws {
    for page in answer {
      working.formUnion(page.given)
      positions[page.id] = page.position?.coordinate
    }
    session.introductions.keepOpeningTexts(of: answer)
    let listedByID = Dictionary(listed.map { ($0.pageID, $0) }) { first, _ in first }
    var pages: [WikiPage] = []
    var known: [Int: ArticleRecord] = [:]
    try session.read { snapshot, wiki in
      for page in answer where !settled.contains(page.id) {
        known[page.id] = try snapshot.articles.withPageID(page.id, in: wiki)?.record
        let isOutside = page.position.map { !area.contains($0.coordinate) } ?? false
        if isOutside, !page.isGone, known[page.id] == nil { spares[page.id] = page } else { pages.append(page) }
      }
    }
    try await confirmLosses(of: &pages, from: known)
    try await session.ranks.complete(&pages)
    if pages.contains(where: { $0.document != nil && $0.document?.links == nil }), try session.ranks.hasCounts() {
      working.insert(.links)
    }
    try session.commit { writer in
      for page in pages { try writer.store(page, listed: listedByID[page.id], working: working) }
      try alongside(writer.writer, writer.wiki)
      gone.formUnion(writer.goneIDs)
    }
    settled.formUnion(pages.map(\.id))
    addressed.formUnion(pages.filter { $0.thumbnail != nil }.map(\.id))
  }

  /// Asks where stored articles are that a listing lacks, and moves or removes them. Returns those that are still in
  /// the listed circle, with all their details but a rank.
  func locate(unlisted ids: [Int], in circle: Circle) async throws -> [WikiPage] {
    var unexplained: [WikiPage] = []
    for batch in ids.filter({ !gone.contains($0) }).batches(of: WikipediaSource.idsPerRequest) {
      let pages = try await session.pages(withIDs: batch, asking: .allButRanking)
      // The listing was the first answer to lack them, so no second one is needed.
      try session.commit { writer in
        for page in pages { try writer.update(page, working: [.position]) }
      }
      gone.formUnion(pages.filter(\.isGone).map(\.id))
      unexplained += pages.filter { !$0.isGone && $0.position.flatMap { circle.measure($0.coordinate) } != nil }
    }
    return unexplained
  }

  /// Absence from one answer erases nothing, so a page that seems to have lost something is asked about again.
  private func confirmLosses(of pages: inout [WikiPage], from known: [Int: ArticleRecord]) async throws {
    let doubted = pages.indices.filter { !pages[$0].losses(from: known[pages[$0].id]).isDisjoint(with: working) }
    let again = try await session.pages(withIDs: doubted.map { pages[$0].id }, asking: .allButRanking)
    for (index, page) in zip(doubted, again) { pages[index].add(page) }
  }
}
