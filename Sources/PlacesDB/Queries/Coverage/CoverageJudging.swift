extension PlacesDatabase {
  /// How much of an area was completely fetched, in all of these wikis; by default, in all that the file has.
  public func coverage(of area: Area, languages: [String] = []) throws -> Coverage {
    try read { try WikiSelection(languages, in: $0).coverage(of: area) }
  }
}

extension WikiSelection {
  func coverage(of area: Area) throws -> Coverage {
    var isAllFull = !lacksWiki
    var isAnyFetched = false
    for wiki in wikis {
      let coverage = try snapshot.coverage.judge(area, in: wiki)
      isAllFull = isAllFull && coverage == .full
      isAnyFetched = isAnyFetched || coverage != .none
    }
    if isAnyFetched { return isAllFull ? .full : .partial }
    return wikis.contains { $0.hasTable || $0.isSample } ? .unknown : .none
  }
}

extension CoverageTable {
  /// The usual cases are settled by a point or two; only a region that rests on several patches is subdivided.
  func judge(_ area: Area, in wiki: StoredWiki) throws -> Coverage {
    guard wiki.hasCoverage else { return .none }
    if snapshot.decoded.patches.lastPatchEncloses(area, in: wiki) { return .full }
    let region = area.shape
    if let enclosing = try enclosingPatch(of: area, in: wiki) {
      snapshot.decoded.patches.lastEnclosing = PatchCache.Enclosing(wiki: wiki, patch: enclosing)
      return .full
    }
    guard try isFetched(region.anchor, in: wiki) else {
      return try firstPatch(near: region.bounds, in: wiki) { $0.overlaps(area) } == nil ? .none : .partial
    }
    for point in area.outlyingPoints where try !isFetched(point, in: wiki) { return .partial }
    return try isCovered(area, in: wiki) ? .full : .partial
  }

  /// Whether the complete patches together leave no gap in the area.
  private func isCovered(_ area: Area, in wiki: StoredWiki) throws -> Bool {
    func isCovered(by patches: [Patch]) throws -> Bool {
      try GapFinder(patches.filter { $0.state == .complete }, over: area).gap() == nil
    }
    let bounds = area.shape.bounds
    if let inner = try sketchedPatches(near: bounds, in: wiki, by: \.inner) {
      if try isCovered(by: inner) { return true }
      if try sketchedPatches(near: bounds, in: wiki, by: \.outer).map(isCovered) == false { return false }
    }
    return try isCovered(by: patches(near: bounds, in: wiki))
  }

  /// A complete patch that has all of the area, and that satisfies the predicate.
  package func enclosingPatch(of area: Area, in wiki: StoredWiki, where predicate: (Patch) -> Bool = { _ in true })
    throws -> Patch?
  {
    func isWanted(_ patch: Patch) -> Bool { patch.state == .complete && patch.encloses(area) && predicate(patch) }
    let anchor = BoundingBox(area.shape.anchor)
    // A route is recognised by its points, which a sketch of it lacks.
    guard area.pointCount == 0 else { return try patches(near: anchor, in: wiki).first(where: isWanted) }
    return try firstPatch(near: anchor, around: area.core, in: wiki, passing: isWanted)
  }

  private func isFetched(_ point: Coordinate, in wiki: StoredWiki) throws -> Bool {
    try firstPatch(near: BoundingBox(point), in: wiki) { $0.contains(point) } != nil
  }

  /// When the whole wiki was last stored. A date in the future came from a wrong clock, and does not count.
  package func worldDate(of wiki: StoredWiki, now: Timestamp) throws -> Timestamp? {
    try coveredSince(.world, in: wiki).flatMap { $0 <= now ? $0 : nil }
  }

  /// When the area was last fetched whole or, if it never was, the date since which every part of it has been.
  package func coveredSince(_ area: Area, in wiki: StoredWiki) throws -> Timestamp? {
    let whole = try patches(near: BoundingBox(area.shape.anchor), around: area.core, in: wiki)
      .filter { $0.state == .complete && $0.encloses(area) }
    if let newest = whole.map(\.fetchedAt).max() { return newest }
    let complete = try patches(near: area.shape.bounds, in: wiki).filter { $0.state == .complete }
    let dates = Set(complete.map(\.fetchedAt)).sorted(by: >)
    let newest = try dates.partitionPoint { date in
      try GapFinder(complete.filter { $0.fetchedAt >= date }, over: area).gap() != nil
    }
    return newest < dates.count ? dates[newest] : nil
  }
}

extension Area {
  /// Among many patches that overlap a circle, few have bounds that hold this box, and the index can tell which.
  fileprivate var core: BoundingBox? { circle.map { BoundingBox($0.center).widened(by: max(0, $0.radius - 1)) } }

  /// Points of the area near its rim, where a gap is most likely.
  fileprivate var outlyingPoints: some Sequence<Coordinate> {
    let bounds = shape.bounds
    let center = bounds.center
    let rise = (bounds.north - bounds.south) * 0.49
    let run = bounds.width * 0.49
    func point(north: Double, east: Double) -> Coordinate {
      Coordinate(
        validLatitude: center.latitude + north, longitude: (center.longitude + east).remainder(dividingBy: 360))
    }
    let points = [
      point(north: rise, east: 0), point(north: -rise, east: 0), point(north: 0, east: run),
      point(north: 0, east: -run),
    ]
    return points.lazy.filter(contains)
  }
}
