extension Reader {
  /// The first patch that may overlap the box, whose bounds hold `core`, and that satisfies the predicate.
  func firstPatch(
    near box: BoundingBox, around core: BoundingBox? = nil, in wiki: StoredWiki, where predicate: (Patch) -> Bool
  ) throws -> Patch? {
    let core = core.map(GridBox.init)
    var walk = try RankWalk(covered, in: box, ranks: wiki.id..<wiki.id + 1)
    while let entry = try walk.next() {
      guard core.map(entry.box.encloses) ?? true, let patch = try patch(id: entry.id, near: box) else { continue }
      if predicate(patch) { return patch }
    }
    return nil
  }

  package func patches(near box: BoundingBox, in wiki: StoredWiki) throws -> [Patch] {
    try patches(near: box, in: wiki) { _ in true }
  }

  package func hasCompletePatch(containing point: Coordinate, in wiki: StoredWiki, where predicate: (Patch) -> Bool)
    throws -> Bool
  {
    let patch = try firstPatch(near: BoundingBox(point), in: wiki) {
      $0.state == .complete && predicate($0) && $0.contains(point)
    }
    return patch != nil
  }

  /// The area with this id, followed by those that clip it.
  func shapes(ofArea id: Int?) throws -> [Area] { try shapeRows(ofArea: id).map(area) }

  private func shapeRows(ofArea id: Int?) throws -> [PatchCache.ShapeRow] {
    var shapes: [PatchCache.ShapeRow] = []
    var next = id
    let select = try connection.prepare("SELECT \(AreaColumns.readWithoutLines) FROM area WHERE id = ?")
    while let id = next {
      select.bind(id, at: 1)
      defer { select.reset() }
      guard let row = try select.step(), row.int(0) ?? .min < id else {
        throw PlacesError.damaged("area \(id) is missing or clips itself")
      }
      shapes.append(
        try AreaColumns.linesDigest(row).map { .drawn(id: id, digest: $0) } ?? .plain(AreaColumns.area(row)))
      next = row.int(0)
    }
    guard !shapes.isEmpty else { throw PlacesError.damaged("an area is missing") }
    return shapes
  }

  private func area(_ shape: PatchCache.ShapeRow) throws -> Area {
    switch shape {
    case .plain(let area):
      return area
    case .drawn(let id, let digest):
      return try drawnAreas.area(digest: digest) {
        let areas = try connection.rows("SELECT \(AreaColumns.read) FROM area WHERE id = ?", id, map: AreaColumns.area)
        guard let area = areas.first else { throw PlacesError.damaged("area \(id) is missing") }
        return area
      }
    }
  }

  private func patches(near box: BoundingBox, in wiki: StoredWiki, where predicate: (Patch) -> Bool) throws -> [Patch] {
    var found: [Patch] = []
    _ = try firstPatch(near: box, in: wiki) { patch in
      if predicate(patch) { found.append(patch) }
      return false
    }
    return found
  }

  /// `nil` if it is known to pass the box by, which spares decoding a route.
  private func patch(id: Int32, near box: BoundingBox) throws -> Patch? {
    let row = try patchRow(id: id)
    for case .drawn(_, let digest) in row.shapes where drawnAreas.isKnownToMiss(box, digest: digest) { return nil }
    var patch = Patch(shapes: try row.shapes.map(area), state: row.state, fetchedAt: row.fetchedAt)
    patch.rowID = Int(id)
    return patch
  }

  private func patchRow(id: Int32) throws -> PatchCache.Row {
    if let row = patches.rows[id] { return row }
    let select = try connection.prepare("SELECT area, state, fetched_at FROM coverage WHERE id = ?", [id])
    guard let row = try select.step(), let state = row.text(1).flatMap(Patch.State.init), let date = row.timestamp(2)
    else {
      throw PlacesError.damaged("covered area \(id) is missing")
    }
    let decoded = PatchCache.Row(shapes: try shapeRows(ofArea: row.int(0)), state: state, fetchedAt: date)
    patches.keep(decoded, id: id)
    return decoded
  }
}
