extension PlacesDatabase {
  /// What a map should draw in a viewport: the best article of each cell, best first, with the cell's count.
  ///
  /// Cells are fixed to the world and judged whole, so a pin and its count stay put when the map pans. A cell whose
  /// best article lies outside the viewport gives no pin.
  ///
  /// - Parameters:
  ///   - viewport: What the map shows.
  ///   - zoom: The cells are the Web Mercator tiles of this zoom, from 0 to 24. By default five to ten span the viewport.
  ///   - filter: Which articles count.
  /// - Returns: The pins, and the coverage of the viewport.
  /// - Throws: If the zoom would give more than 4,096 cells, or the file cannot be read.
  public func pins(in viewport: BoundingBox, zoom: Int? = nil, filter: Filter = Filter()) throws -> Answer<Pin> {
    guard PinGrid.zooms.contains(zoom ?? 0) else {
      throw PlacesError(.invalidInput, "the zoom must be from 0 to \(PinGrid.zooms.upperBound)")
    }
    guard let cells = (zoom.map(PinGrid.init(zoom:)) ?? PinGrid(fitting: viewport)).cells(touching: viewport) else {
      throw PlacesError(
        .limitExceeded, "that zoom gives over \(PinGrid.greatestCellCount.grouped) cells; use a lower one")
    }
    return try answer(filter, judging: .box(viewport)) { criteria in
      // A translation in the next cell hides an article too, or the place would get two pins.
      criteria.translationsCountAnywhere = true
      return try cells.compactMap { cell in
        guard let best = try criteria.best(1, in: cell, as: { $0.article }).first, viewport.contains(best.coordinate)
        else { return nil }
        let count = try criteria.count(in: cell, upTo: Pin.greatestCount + 1)
        return Pin(
          article: best, count: min(count, Pin.greatestCount), isCountCapped: count > Pin.greatestCount,
          cell: cell.bounds)
      }
      .sorted { $0.article.outranks($1.article) }
    }
  }
}

extension Criteria {
  fileprivate func count(in cell: PinCell, upTo limit: Int) throws -> Int {
    guard passesAll, let wiki = wikis.first else { return try best(limit, in: cell) { _ in }.count }
    let edges = GridBox(cell.bounds)
    var count = 0
    func add(_ tree: NodeCache, ranks: Range<Int>, isOneWiki: Bool) throws {
      var walk = try RankWalk(tree, in: cell, ranks: ranks)
      while count < limit, let entry = try walk.next() {
        let point = entry.box
        let isClearOfEdges =
          edges.south < point.south && point.north < edges.north && edges.west < point.west && point.east < edges.east
        if try isOneWiki && isClearOfEdges || admit(reader.article(id: Int(entry.id)), in: cell) != nil { count += 1 }
      }
    }
    try add(reader.packed, ranks: wiki.packedIDs, isOneWiki: true)
    try add(reader.recent, ranks: .min ..< .max, isOneWiki: reader.wikis.count == 1)
    return count
  }
}
