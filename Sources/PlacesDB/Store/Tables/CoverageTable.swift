/// The patches that have been fetched, found by their bounds.
package struct CoverageTable: SnapshotTable {
  let snapshot: Snapshot

  /// A patch that may overlap the box, whose bounds hold `core`, and that passes the test; or a part of it that does.
  ///
  /// A patch must pass whenever a part of it does. Sketches can then answer for routes, which spares decoding them.
  func firstPatch(
    near box: BoundingBox, around core: BoundingBox? = nil, in wiki: StoredWiki, passing test: (Patch) -> Bool
  ) throws -> Patch? {
    var undecided: [PatchCache.Row] = []
    var walk = try RankWalk(snapshot.covered, in: box, ranks: wiki.id..<wiki.id + 1)
    while let row = try nextRow(of: &walk, around: core) {
      guard isSketched(row) else {
        let patch = try patch(row)
        if test(patch) { return patch }
        continue
      }
      guard try patch(row, sketchedBy: \.outer).map(test) == true else { continue }
      if let part = try patch(row, sketchedBy: \.inner), test(part) { return part }
      undecided.append(row)
    }
    for row in undecided {
      let patch = try patch(row)
      if test(patch) { return patch }
    }
    return nil
  }

  /// The patches that may overlap the box, and whose bounds hold `core`.
  package func patches(near box: BoundingBox, around core: BoundingBox? = nil, in wiki: StoredWiki) throws -> [Patch] {
    let parts = box.pieces.map(Subregion.init)
    var found: [Patch] = []
    var walk = try RankWalk(snapshot.covered, in: box, ranks: wiki.id..<wiki.id + 1)
    while let row = try nextRow(of: &walk, around: core) {
      let outline = isSketched(row) ? try patch(row, sketchedBy: \.outer)?.shapes ?? [] : []
      let passesBy = outline.contains { area in parts.allSatisfy { area.shape.relation(to: $0) == .outside } }
      if !passesBy { found.append(try patch(row)) }
    }
    return found
  }

  /// The patches that may overlap the box, with one side of each sketch for its area. `nil` if there are no sketches.
  func sketchedPatches(near box: BoundingBox, in wiki: StoredWiki, by side: (Sketch) -> Area?) throws -> [Patch]? {
    var rows: [PatchCache.Row] = []
    var walk = try RankWalk(snapshot.covered, in: box, ranks: wiki.id..<wiki.id + 1)
    while let row = try nextRow(of: &walk, around: nil) { rows.append(row) }
    return rows.contains(where: isSketched) ? try rows.compactMap { try patch($0, sketchedBy: side) } : nil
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
      return try snapshot.drawnAreas.area(digest: digest) {
        let areas = try connection.rows("SELECT \(AreaColumns.read) FROM area WHERE id = ?", id, map: AreaColumns.area)
        guard let area = areas.first else { throw PlacesError.damaged("area \(id) is missing") }
        return area
      }
    }
  }

  private func nextRow(of walk: inout RankWalk, around core: BoundingBox?) throws -> PatchCache.Row? {
    let core = core.map(GridBox.init)
    while let entry = try walk.next() {
      if core.map(entry.box.encloses) ?? true { return try patchRow(id: entry.id) }
    }
    return nil
  }

  private func patch(_ row: PatchCache.Row) throws -> Patch { row.patch(of: try row.shapes.map(area)) }

  /// `nil` if a sketch lacks that side.
  private func patch(_ row: PatchCache.Row, sketchedBy side: (Sketch) -> Area?) throws -> Patch? {
    let shapes = try row.shapes.compactMap { shape in
      guard let sketch = sketch(of: shape) else { return try area(shape) as Area? }
      return side(sketch)
    }
    return shapes.count == row.shapes.count ? row.patch(of: shapes) : nil
  }

  private func isSketched(_ row: PatchCache.Row) -> Bool { row.shapes.contains { sketch(of: $0) != nil } }

  private func sketch(of shape: PatchCache.ShapeRow) -> Sketch? {
    guard case .drawn(_, let digest) = shape else { return nil }
    return snapshot.drawnAreas.sketch(digest: digest)
  }

  private func patchRow(id: Int32) throws -> PatchCache.Row {
    if let row = snapshot.decoded.patches.rows[id] { return row }
    let select = try connection.prepare("SELECT area, state, fetched_at FROM coverage WHERE id = ?", [id])
    guard let row = try select.step(), let state = row.text(1).flatMap(Patch.State.init), let date = row.timestamp(2)
    else {
      throw PlacesError.damaged("covered area \(id) is missing")
    }
    let decoded = PatchCache.Row(id: Int(id), shapes: try shapeRows(ofArea: row.int(0)), state: state, fetchedAt: date)
    snapshot.decoded.patches.keep(decoded, id: id)
    return decoded
  }
}
