import PlacesDB

/// Fetches one area from one wiki: by sweeps of the search where the wiki has one, and by geosearch for what is left.
final class AreaIngest {
  /// A group of more is recorded as one area, and not as each of its circles.
  private static let mostRecordedCircles = 32
  /// The part of the progress that sweeps take. They usually leave nothing.
  private static let sweepShare = 0.95
  private static let crowdRadius = 12.0

  let group: JobGroup
  let session: WikiSession
  private let queue: FetchQueue
  private let tiles: [Tile]
  private var area: Area { group.area }

  init(_ group: JobGroup, freshness: Freshness, in session: WikiSession) {
    self.group = group
    self.session = session
    queue = FetchQueue(for: group.area, freshness: freshness, in: session)
    tiles = Tile.covering(group.area)
  }

  var label: String { session.label(group.label) }
  /// This area's share of the run's work, for the progress bar.
  var weight: Double { Double(tiles.count) }

  /// As far as it can be told before the wiki is asked.
  func leastRequestCount() throws -> Int {
    try SweepPlan(over: area, patches: queue.patches(near: area.shape.bounds)).isWorthwhile ? 1 : openTileCount()
  }

  func run() async throws {
    session.run.report(label, fraction: 0)
    session.source.api.hasAnsweredFromTable = false
    let plan = SweepPlan(over: area, patches: try queue.patches(near: area.shape.bounds))
    var progress = 0.0
    if plan.isWorthwhile {
      try await sweep(plan, progress: 0...Self.sweepShare)
      if session.source.backend != .database { progress = Self.sweepShare }
      session.run.warnOfPace(requestCount: try openTileCount(), in: session)
    }
    try await probeGaps(progress: progress...1)
  }

  private func openTileCount() throws -> Int {
    guard try !queue.patches(near: area.shape.bounds).isEmpty else { return tiles.count }
    return try tiles.count { try GapFinder(queue.patches(near: $0.box), over: area).gap(in: $0.box) != nil }
  }

  private func sweep(_ plan: SweepPlan, progress: ClosedRange<Double>) async throws {
    let date = session.run.now
    let sweep = Sweep(plan.circle, for: queue, mayTakeDetails: plan.isMostlyInArea)
    if let listing = try await sweep.run(reporting: { report(share: $0, of: progress) }) {
      try await queue.add(listing, of: plan.circle) { report(share: 0, of: progress) }
      try await queue.flush()
      let judged = sweep.listing
      if case .complete(let radius) = judged.proof {
        let disc = Area(Circle(center: plan.circle.center, radius: radius))
        return try await queue.add(Patch(shapes: [disc, area], state: .complete, fetchedAt: date), from: judged)
      }
      guard plan.isWorthSplitting(missingCount: sweep.missingCount) else { return }
    } else {
      guard sweep.isTooLarge, plan.canSplit else { return }
      session.run.warnOfPace(requestCount: sweep.total / SweepPlan.articlesPerRequestWhenSplit, in: session)
    }
    let boxes = plan.quarters
    let step = (progress.upperBound - progress.lowerBound) / Double(boxes.count)
    for (index, box) in boxes.enumerated() {
      let part = SweepPlan(over: box, of: area, patches: try queue.patches(near: box.box))
      let start = progress.lowerBound + step * Double(index)
      if part.hasGap { try await self.sweep(part, progress: start...start + step) }
    }
  }

  private func probeGaps(progress: ClosedRange<Double>) async throws {
    var oldest = session.run.now
    var holes: [Patch] = []
    for (index, tile) in tiles.enumerated() {
      var planner = ProbePlanner(tile, of: area, patches: try queue.patches(near: tile.box))
      while let probe = try planner.nextProbe() {
        let done = Double(index) + tile.share(of: area, under: planner.patches)
        let report = { [self] in self.report(share: done / Double(tiles.count), of: progress) }
        report()
        let date = session.run.now
        let listing = try await listing(around: probe)
        try await queue.add(listing, of: probe, reporting: report)
        try await queue.add(planner.add(listing, from: probe, at: date), from: listing, reporting: report)
      }
      let older = planner.patches.filter { $0.fetchedAt < oldest && $0.overlaps(area) }
      oldest = older.map(\.fetchedAt).min() ?? oldest
      holes += try planner.holes()
    }
    try await queue.finish()
    try conclude(holes: holes, oldest: oldest)
  }

  /// Geosearch cannot take apart more articles at one spot than it lists, but a search can page through them.
  private func listing(around probe: Circle) async throws -> Listing {
    try await session.connect()
    let listing = try await session.source.listing(around: probe)
    guard listing.proof == .crowded else { return listing }
    let spot = Circle(center: probe.center, radius: Self.crowdRadius)
    return try await Sweep(spot, for: queue, mayTakeDetails: false).runUntilComplete(after: listing) ?? listing
  }

  private func conclude(holes: [Patch], oldest: Timestamp) throws {
    let spots = holes.map { $0.shapes[$0.shapes.count - min(2, $0.shapes.count)] }.distinct { $0 }
    for spot in spots {
      let cause =
        spot.enclosingCircle.radius > 100
        ? "the wiki cannot search this close to the pole"
        : "more articles share the spot \(spot.enclosingCircle.center) than the wiki can list"
      session.run.fallShort(label, PlacesError(.limitExceeded, cause + ", so some articles there may be missing"))
    }
    let complete = group.jobs.filter { job in !holes.contains { $0.overlaps(job.area) } }
    session.run.summary.completeAreaCount += complete.count
    guard !session.source.api.hasAnsweredFromTable else {
      session.run.noteOnce(
        "The server of '\(session.name)' answers from an imported table, so the coverage is unknown.")
      return try session.write { try $0.removePatches(within: area, in: $1) }
    }
    guard spots.isEmpty else { return }
    let parts = group.jobs.count > Self.mostRecordedCircles ? nil : group.jobs.map(\.area)
    try session.write { try $0.recordWhole(area, as: parts, fetchedAt: oldest, now: session.run.now, in: $1) }
  }

  private func report(share: Double, of range: ClosedRange<Double>) {
    session.run.report(label, fraction: range.lowerBound + share * (range.upperBound - range.lowerBound))
  }
}
