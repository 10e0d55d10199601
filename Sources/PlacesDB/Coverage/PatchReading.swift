/// Patches that a reader has decoded. It is emptied when full.
struct PatchCache {
  struct Enclosing {
    let wiki: StoredWiki
    let patch: Patch
  }

  fileprivate static let capacity = 6000
  fileprivate static let routeCapacity = 4

  /// The complete patch that last enclosed a whole query: the next one is usually near.
  var lastEnclosing: Enclosing?
  fileprivate var patches: [Int32: Patch] = [:]
  /// The areas that are drawn with lines, by id: the many patches of an unfinished corridor share one route.
  fileprivate var drawnAreas: [Int: Area] = [:]
}

extension Reader {
  /// The first patch whose bounds overlap the box and that satisfies the predicate.
  func firstPatch(near box: BoundingBox, in wiki: StoredWiki, where predicate: (Patch) -> Bool) throws -> Patch? {
    var walk = try RankWalk(covered, in: box, ranks: wiki.id..<wiki.id + 1)
    while let entry = try walk.next() {
      let patch = try patch(id: entry.id)
      if predicate(patch) { return patch }
    }
    return nil
  }

  package func patches(near box: BoundingBox, in wiki: StoredWiki) throws -> [Patch] {
    try patches(near: box, in: wiki) { _ in true }
  }

  package func patches(containing point: Coordinate, in wiki: StoredWiki) throws -> [Patch] {
    try patches(near: BoundingBox(point), in: wiki) { $0.contains(point) }
  }

  /// The area with this id, followed by those that clip it.
  func shapes(ofArea id: Int?) throws -> [Area] {
    var shapes = [Area]()
    var next = id
    let select = try connection.prepare("SELECT \(AreaColumns.read) FROM area WHERE id = ?")
    while let id = next {
      select.bind(id, at: 1)
      defer { select.reset() }
      guard let row = try select.step(), row.int(0) ?? .min < id else {
        throw PlacesError.damaged("area \(id) is missing or clips itself")
      }
      let area = try patches.drawnAreas[id] ?? AreaColumns.area(row)
      if area.shape.stored.lines != nil, patches.drawnAreas[id] == nil {
        if patches.drawnAreas.count == PatchCache.routeCapacity { patches = PatchCache() }
        patches.drawnAreas[id] = area
      }
      shapes.append(area)
      next = row.int(0)
    }
    guard !shapes.isEmpty else { throw PlacesError.damaged("an area is missing") }
    return shapes
  }

  private func patches(near box: BoundingBox, in wiki: StoredWiki, where predicate: (Patch) -> Bool) throws -> [Patch] {
    var found: [Patch] = []
    _ = try firstPatch(near: box, in: wiki) { patch in
      if predicate(patch) { found.append(patch) }
      return false
    }
    return found
  }

  private func patch(id: Int32) throws -> Patch {
    if let patch = patches.patches[id] { return patch }
    let select = try connection.prepare("SELECT area, state, fetched_at FROM coverage WHERE id = ?", [id])
    guard let row = try select.step(), let state = row.text(1).flatMap(Patch.State.init), let date = row.timestamp(2)
    else {
      throw PlacesError.damaged("covered area \(id) is missing")
    }
    var patch = Patch(shapes: try shapes(ofArea: row.int(0)), state: state, fetchedAt: date)
    patch.rowID = Int(id)
    if patches.patches.count == PatchCache.capacity { patches.patches.removeAll() }
    patches.patches[id] = patch
    return patch
  }
}
