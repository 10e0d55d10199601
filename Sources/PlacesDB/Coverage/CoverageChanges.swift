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
  }

  /// Records an area as one complete patch, in place of its own pieces and of the older patches in it.
  package func recordWhole(_ area: Area, fetchedAt: Timestamp, in wiki: StoredWiki) throws {
    let replaced = try reader.patches(near: area.shape.bounds, in: wiki).filter { patch in
      patch.shapes.last == area || patch.fetchedAt <= fetchedAt && patch.shapes.contains(where: area.encloses)
    }
    try record(Patch(shapes: [area], state: .complete, fetchedAt: fetchedAt), in: wiki)
    for patch in replaced { try remove(patch) }
  }

  func remove(_ patch: Patch) throws {
    let areas = try connection.rows("DELETE FROM coverage WHERE id = ? RETURNING area", patch.rowID) { $0.int(0) }
    try connection.run("DELETE FROM coverage_index WHERE id = ?", patch.rowID)
    for id in areas { try AreaColumns.release(id, in: connection) }
  }
}
