/// The best article of each map cell, with the number of articles in the cell.
struct PinSearch {
  private let selector: ArticleSelector
  private let greatestCount: Int

  init(_ filter: Filter, in selection: WikiSelection, countsExactly: Bool) throws {
    greatestCount = countsExactly ? .max - 1 : Pin.greatestCount
    // A translation in the next cell hides an article too, or the place would get two pins.
    selector = try ArticleSelector(filter, in: selection, hidingTranslations: .anywhere)
  }

  /// Best first.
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
      let count = try count(in: region, upTo: greatestCount + 1)
      let cluster = ArticleHit.Cluster(count: count, cappedAt: greatestCount, cell: cell.bounds)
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

  /// With the recent changes of all selected wikis.
  private func count(in cell: any Region, packedIn wiki: StoredWiki, upTo limit: Int) throws -> Int {
    var count = 0
    let reader = selector.reader
    let edges = GridBox(cell.bounds)
    // The index alone can count whatever is known to pass and is not on an edge.
    func add(_ walk: RankWalk, allPass: Bool) throws {
      guard count < limit else { return }
      try walk.forEachInAnyOrder { entry in
        guard allPass || selector.conditions?.mayBeMet(byRecent: entry) != false else { return true }
        let point = entry.box
        let isClearOfEdges =
          edges.south < point.south && point.north < edges.north && edges.west < point.west && point.east < edges.east
        if try allPass && isClearOfEdges || selector.hit(for: reader.article(id: Int(entry.id)), in: cell) != nil {
          count += 1
        }
        return count < limit
      }
    }
    try add(selector.packedWalk(of: wiki, in: cell), allPass: true)
    try add(RankWalk(reader.recent, in: cell), allPass: reader.wikis.count == 1 && selector.conditions == nil)
    return count
  }
}
