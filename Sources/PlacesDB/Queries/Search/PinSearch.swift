/// The best article of each map cell, with the number of articles in the cell.
struct PinSearch {
  private let selector: ArticleSelector
  private let maximumCount: Int

  init(_ filter: Filter, in selection: WikiSelection, countsExactly: Bool) throws {
    maximumCount = countsExactly ? .max - 1 : Pin.maximumCount
    // A translation in the next cell hides an article too, or the place would get two pins.
    selector = try ArticleSelector(filter, in: selection, hidingTranslations: .anywhere)
  }

  /// The pins of the cells that touch the shape, best first.
  func pins(in shape: any Shape, zoom: Int?) throws -> [ArticleHit] {
    let grid = try zoom.map(PinGrid.init(checkingZoom:)) ?? PinGrid(fitting: shape.bounds)
    let pins = try grid.cells(touching: shape.bounds).compactMap { cell -> ArticleHit? in
      try Cancellation.check()
      // A viewport's cells are judged whole, so that its pins stay put when it pans.
      let relation = shape is BoundingBox ? .inside : shape.relation(to: Subregion(cell.bounds))
      guard relation != .outside else { return nil }
      let region: any Region = relation == .inside ? cell : Overlap(part: cell, whole: shape)
      guard let best = try RankSearch(selector, in: region).articles(limit: 1).first,
        let proximity = shape.measure(best.coordinate)
      else { return nil }
      let count = try count(in: region, upTo: maximumCount + 1)
      let cluster = ArticleHit.Cluster(count: count, cappedAt: maximumCount, cell: cell.bounds)
      return ArticleHit(
        article: best, distance: proximity.distance, distanceAlong: proximity.distanceAlong, cluster: cluster)
    }
    return pins.sorted { $0.article.outranks($1.article) }
  }

  private func count(in cell: any Region, upTo limit: Int) throws -> Int {
    if selector.isSettledByWalk, !(cell is Overlap), let wiki = selector.selection.wikis.first {
      // The most preferred wiki alone often reaches the limit.
      let count = try count(in: cell, packedIn: wiki, upTo: limit)
      if count == limit || selector.selection.wikis.count == 1 { return count }
    }
    var count = 0
    try RankSearch(selector, in: cell).run(limit: limit) { _ in count += 1 }
    return count
  }

  /// Counts one wiki's packed articles in a cell, and the recent changes of all selected wikis.
  private func count(in cell: any Region, packedIn wiki: StoredWiki, upTo limit: Int) throws -> Int {
    var count = 0
    let snapshot = selector.snapshot
    let edges = GridBox(cell.bounds)
    // The index alone can count whatever is known to pass and is not on an edge.
    func add(_ walk: RankWalk, allPass: Bool) throws {
      guard count < limit else { return }
      try walk.forEachInAnyOrder { entry in
        guard allPass || selector.conditions?.mayBeMet(byRecent: entry) != false else { return true }
        let point = entry.box
        let isClearOfEdges =
          edges.south < point.south && point.north < edges.north && edges.west < point.west && point.east < edges.east
        if allPass && isClearOfEdges {
          count += 1
        } else if let article = try snapshot.records.article(Candidate(id: entry.id, address: entry.address)) {
          count += try selector.hit(for: article, in: cell) == nil ? 0 : 1
        }
        return count < limit
      }
    }
    try add(selector.packedWalk(of: wiki, in: cell), allPass: true)
    try add(RankWalk(snapshot.recent, in: cell), allPass: snapshot.wikis.count == 1 && selector.conditions == nil)
    return count
  }
}
