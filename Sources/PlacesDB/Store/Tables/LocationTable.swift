/// The user's stored locations.
package struct LocationTable: SnapshotTable {
  let snapshot: Snapshot

  /// Whether the file has no wiki, no location and no list of the user's making, and so holds nothing at all.
  func isFileEmpty() throws -> Bool {
    let hasLists = try ChangeTokens.token(of: .lists, in: connection) != nil
    return try wikis.isEmpty && !hasLists && connection.integer("SELECT 1 FROM location") == nil
  }

  package func all() throws -> [Location] {
    try connection.rows("SELECT name, lat, lon FROM location WHERE NOT is_removed ORDER BY id") {
      Location(name: $0.text(0), coordinate: try $0.coordinate(1))
    }
  }

  /// The location within a metre of the point, even if it was removed.
  func stored(at point: Coordinate) throws -> StoredLocation? {
    let rise = StoredLocation.reach / Earth.metersPerDegree
    return try connection.rows(
      "SELECT id, name, lat, lon, is_removed FROM location WHERE lat BETWEEN ? AND ? ORDER BY is_removed",
      point.latitude - rise, point.latitude + rise
    ) { row in
      let location = Location(name: row.text(1), coordinate: try row.coordinate(2))
      return StoredLocation(id: row.int(0), location: location, isRemoved: row.int(4) == 1)
    }
    .first { $0.location.coordinate.meters(to: point) <= StoredLocation.reach }
  }
}

struct StoredLocation {
  /// In metres. Positions closer than this are one location.
  static let reach = 1.0

  let id: Int?
  let location: Location
  let isRemoved: Bool
}

extension Writer {
  /// Removes a location and forgets the ingests around it. Its row stays, so that no feed brings it back.
  func remove(_ stored: StoredLocation) throws {
    let position = stored.location.coordinate
    try connection.run("UPDATE location SET is_removed = 1 WHERE id = ?", stored.id)
    note(.locations)
    try forgetJobs(
      where: "area IN (SELECT id FROM area WHERE lat = ? AND lon = ?)", position.latitude, position.longitude)
  }

  /// Renames a location, and the ingests around it.
  func rename(_ stored: StoredLocation, to name: String?) throws {
    let position = stored.location.coordinate
    try connection.run("UPDATE location SET name = ? WHERE id = ?", name, stored.id)
    try connection.run(
      "UPDATE job SET name = ? WHERE area IN (SELECT id FROM area WHERE lat = ? AND lon = ?)", name, position.latitude,
      position.longitude)
    note(.locations)
  }

  /// Stores a location unless its place already is, and returns it as stored; `nil` if the user removed it.
  package func keep(_ location: Location, evenIfRemoved: Bool) throws -> Location? {
    let latitude = location.coordinate.latitude
    let longitude = location.coordinate.longitude
    guard let stored = try snapshot.locations.stored(at: location.coordinate) else {
      try connection.run("INSERT INTO location (name, lat, lon) VALUES (?, ?, ?)", location.name, latitude, longitude)
      note(.locations)
      return location
    }
    guard !stored.isRemoved || evenIfRemoved else { return nil }
    let named = Location(name: stored.location.name ?? location.name, coordinate: stored.location.coordinate)
    let kept = stored.isRemoved ? location : named
    guard stored.isRemoved || kept != stored.location else { return kept }
    note(.locations)
    try connection.run(
      "UPDATE location SET name = ?, lat = ?, lon = ?, is_removed = 0 WHERE id = ?", kept.name,
      kept.coordinate.latitude, kept.coordinate.longitude, stored.id)
    return kept
  }
}
