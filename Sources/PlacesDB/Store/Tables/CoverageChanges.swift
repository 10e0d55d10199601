extension Writer {
  /// Call this only in or after the transaction that stores the last of the patch's articles.
  package func record(_ patch: Patch, in wiki: StoredWiki) throws {
    try connection.run(
      "INSERT INTO coverage (wiki, area, state, fetched_at) VALUES (?, ?, ?, ?)", wiki.id,
      AreaColumns.store(patch.shapes, in: connection), patch.state.rawValue, patch.fetchedAt)
    let box = GridBox(patch.shapes[0].shape.bounds)
    try connection.run(
      "INSERT INTO coverage_index VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6)", connection.lastRowID, box.south, box.north,
      box.west, box.east, wiki.id)
    note(.coverage)
  }

  /// Records an area as complete, in place of its own pieces and of the patches in it that are no newer.
  /// `parts` are areas that together make it up, to record in its place.
  package func recordWhole(
    _ area: Area, as parts: [Area]? = nil, fetchedAt: Timestamp, now: Timestamp, in wiki: StoredWiki
  ) throws {
    let replaced = try snapshot.coverage.patches(near: area.shape.bounds, in: wiki).filter { patch in
      patch.shapes.last == area
        || !patch.fetchedAt.isNewer(than: fetchedAt, now: now) && patch.shapes.contains(where: area.encloses)
    }
    for part in parts ?? [area] { try record(Patch(shapes: [part], state: .complete, fetchedAt: fetchedAt), in: wiki) }
    for patch in replaced { try remove(patch) }
    try fillHoles(in: area, fetchedAt: fetchedAt, now: now, in: wiki)
  }

  /// Records a pack's patch in place of the older ones in it, unless the file knows as much of that ground.
  func install(_ patch: Patch, now: Timestamp, in wiki: StoredWiki) throws {
    let nearby = try snapshot.coverage.patches(near: patch.shapes[0].shape.bounds, in: wiki)
    let isKnown = nearby.contains { stored in
      stored.fetchedAt.isNoOlder(than: patch.fetchedAt, now: now) && [.complete, patch.state].contains(stored.state)
        && (stored.shapes == patch.shapes || patch.shapes.contains(where: stored.encloses))
    }
    guard !isKnown else { return }
    for stored in nearby
    where !stored.fetchedAt.isNewer(than: patch.fetchedAt, now: now) && [.complete, stored.state].contains(patch.state)
    {
      if stored.filling(holesIn: .world).shapes == patch.shapes || stored.shapes.contains(where: patch.encloses) {
        try remove(stored)
      }
    }
    try record(patch, in: wiki)
    guard patch.state == .complete, patch.shapes.count == 1 else { return }
    try fillHoles(in: patch.shapes[0], fetchedAt: patch.fetchedAt, now: now, in: wiki)
  }

  /// Cuts an area out of every patch, since its articles are gone.
  func removeCoverage(of area: Area, in wiki: StoredWiki) throws {
    for patch in try snapshot.coverage.patches(near: area.shape.bounds, in: wiki) {
      let rest = patch.subtracting(area)
      guard rest?.shapes != patch.shapes else { continue }
      // An incomplete patch claims no articles and only spares asking again, so what is left of one is dropped.
      if let rest, rest.state != .incomplete { try record(rest, in: wiki) }
      try remove(patch)
    }
  }

  /// Closes the holes that a complete area has filled. Patches that only meet would leave a seam that counts as a gap.
  private func fillHoles(in area: Area, fetchedAt: Timestamp, now: Timestamp, in wiki: StoredWiki) throws {
    for patch in try snapshot.coverage.patches(near: area.shape.bounds, in: wiki)
    where !patch.fetchedAt.isNewer(than: fetchedAt, now: now) {
      let filled = patch.filling(holesIn: area)
      guard filled.shapes != patch.shapes else { continue }
      try record(filled, in: wiki)
      try remove(patch)
    }
  }

  /// Removes the patches that an unfinished ingest of the area recorded since that date.
  package func removePieces(of area: Area, fetchedSince date: Timestamp, in wiki: StoredWiki) throws {
    for patch in try snapshot.coverage.patches(near: area.shape.bounds, in: wiki)
    where patch.shapes.count > 1 && patch.shapes.last == area && patch.fetchedAt >= date {
      try remove(patch)
    }
  }

  /// Removes the patches that lie within an area, because its source no longer vouches for it.
  package func removePatches(within area: Area, in wiki: StoredWiki) throws {
    for patch in try snapshot.coverage.patches(near: area.shape.bounds, in: wiki)
    where patch.shapes.contains(where: area.encloses) {
      try remove(patch)
    }
  }

  func remove(_ patch: Patch) throws {
    let areas = try connection.rows("DELETE FROM coverage WHERE id = ? RETURNING area", patch.rowID) { $0.int(0) }
    try connection.run("DELETE FROM coverage_index WHERE id = ?", patch.rowID)
    for id in areas { try AreaColumns.release(id, in: connection) }
    note(.coverage)
  }
}
