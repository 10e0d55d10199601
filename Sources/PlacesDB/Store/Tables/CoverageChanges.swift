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
    snapshot.forgetDecodedRows()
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
    snapshot.forgetDecodedRows()
  }
}
