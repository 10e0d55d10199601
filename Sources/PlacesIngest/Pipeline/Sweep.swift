import PlacesDB

/// Pages through the search for everything in one circle, and takes the details along where that is cheapest.
///
/// It proves the circle complete only if it meets as many of the circle's articles as the search's total. Deleted pages,
/// stale titles and an order that shifts between requests all make it fall short of that.
final class Sweep {
  /// The total is asked for first in a wider circle, since it may be too large to page through.
  private static let widestBlindStart = 20_000.0
  /// A window with fewer wanted pages than this is quicker to fetch by id.
  private static let leastWantedCount = 100
  private static let maximumPassCount = 12
  private static let maximumIdlePassCount = 3

  private let circle: Circle
  private let queue: FetchQueue
  private var session: WikiSession { queue.session }
  private var records: [Int: ArticleRecord] = [:]
  private var ids: Set<Int> = []
  /// Pages that geosearch listed. It goes by id, so a stale title cannot mislead it.
  private var geosearchIDs: Set<Int> = []
  private var totals: Set<Int> = []
  private var mayTakeDetails: Bool
  private var takesDetails = false

  /// `mayTakeDetails` says that most of the circle's articles belong to the queue's area.
  init(_ circle: Circle, for queue: FetchQueue, mayTakeDetails: Bool) {
    self.circle = circle
    self.queue = queue
    self.mayTakeDetails = mayTakeDetails
  }

  var total: Int { totals.max() ?? 0 }
  var isTooLarge: Bool { total > SearchWindow.maximumTotal }
  /// How many of the total were not met.
  var missingCount: Int { total - ids.count(where: countsTowardTotal) }
  /// Fetching its articles can still change its proof, by showing that one of them does not count.
  var listing: Listing { listing(isComplete: totals.count == 1 && missingCount == 0) }

  /// `nil` if the wiki cannot search by position, or the circle holds too much. `report` is given the share done.
  func run(reporting report: (Double) -> Void = { _ in }) async throws -> Listing? {
    if mayTakeDetails { try chooseStart() }
    guard try await pass(from: 0, reporting: report), !isTooLarge || takesDetails else { return nil }
    return listing
  }

  /// For a spot that geosearch cannot take apart, of which `crowded` is its listing. Each pass shifts the windows, so
  /// that ties fall differently.
  func runUntilComplete(after crowded: Listing) async throws -> Listing? {
    let stored = try session.read { try $0.best(.max, in: Area(circle), of: $1) }.filter { $0.fetchedAt != nil }
    guard try await run() != nil else { return nil }
    geosearchIDs = crowded.pageIDs
    ids.formUnion(geosearchIDs)
    try await fetchUnplaced()
    var idlePassCount = 0
    for shift in 1..<Self.maximumPassCount where missingCount > 0 && idlePassCount < Self.maximumIdlePassCount {
      let countBefore = ids.count
      guard try await pass(from: shift, reporting: { _ in }) else { break }
      idlePassCount = ids.count > countBefore ? 0 : idlePassCount + 1
    }
    // If the count falls short by just the stored articles that were not met, the index has yet to drop or rename them.
    let unmet = stored.compactMap(\.pageID).filter { !ids.contains($0) || !countsTowardTotal($0) }
    guard totals.count == 1, missingCount == unmet.count else { return listing }
    ids.formUnion(unmet)
    return listing(isComplete: true)
  }

  private func listing(isComplete: Bool) -> Listing {
    Listing(
      records: records.values.sorted { $0.pageID ?? 0 < $1.pageID ?? 0 },
      proof: isComplete ? .complete(radius: circle.radius - Listing.margin) : .miscounted,
      otherIDs: ids.subtracting(records.keys))
  }

  /// The search gives whichever page now has a hit's title. One that is no article, lies elsewhere or is not in the
  /// index has taken the title of the page that the total counts.
  private func countsTowardTotal(_ pageID: Int) -> Bool {
    guard !session.details.gone.contains(pageID) else { return false }
    guard !geosearchIDs.contains(pageID) else { return true }
    let position = records[pageID]?.coordinate ?? session.details.positions[pageID]
    let isElsewhere = position.map { circle.depth(at: $0) < -Listing.margin } ?? false
    return !isElsewhere && !session.ranks.unindexed.contains(pageID)
  }

  /// Details would be asked for twice if the circle held a page that this run has asked about.
  private func chooseStart() throws {
    let stored = try session.read { try $0.best(SearchWindow.maximumTotal, in: Area(circle), of: $1) }
    mayTakeDetails =
      !stored.contains { $0.pageID.map(session.details.hasAsked) == true } && !session.details.hasSpare(in: circle)
    takesDetails =
      mayTakeDetails && circle.radius <= Self.widestBlindStart && !stored.contains(where: queue.freshness.includes)
  }

  /// Says whether the wiki gave any window.
  private func pass(from start: Int, reporting report: (Double) -> Void) async throws -> Bool {
    try await session.connect()
    var next: Int? = start
    while let offset = next, let window = try await window(at: offset) {
      totals.insert(window.total)
      guard !isTooLarge || takesDetails else { return true }
      let placed = window.pages.filter { !$0.isGone }.compactMap { $0.position?.record(pageID: $0.id, title: $0.title) }
      if !takesDetails, mayTakeDetails, try queue.wanted(among: placed).count >= Self.leastWantedCount {
        takesDetails = true
        if session.source.batchSize.pageCount != nil { continue }
      }
      if window.hasDetails { try await session.details.store(window.pages, in: queue.area) }
      for record in placed { records[record.pageID ?? 0] = record }
      ids.formUnion(window.pages.map(\.id) + window.otherIDs)
      next = window.nextOffset
      report(Double(next ?? total) / Double(max(total, next ?? 1)))
    }
    try await fetchUnplaced()
    return !totals.isEmpty
  }

  /// Deep windows share a small pool of workers. If that stays busy, geosearch can still finish the circle.
  private func window(at offset: Int) async throws -> SearchWindow? {
    do {
      return try await session.source.window(of: circle, at: offset, withDetails: takesDetails)
    } catch let error as PlacesError where error.code == .unavailable && !totals.isEmpty {
      return nil
    }
  }

  /// A page that came only as an id may be anywhere in the circle, wherever it was stored, or no article at all.
  private func fetchUnplaced() async throws {
    try await session.details.fetchInBatches(ids.subtracting(records.keys), in: queue.area)
  }
}
