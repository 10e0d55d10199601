/// A stored location, and how far the ingests around it have come.
public struct LocationStatus: Sendable, Hashable {
  /// The location.
  public let location: Location
  /// The widest radius that an ingest asked for around it, or the default.
  public let radius: Distance
  /// The coverage of that circle, in the wikis that it was asked for in.
  public let coverage: Coverage
  /// If the coverage is full, when the oldest part was fetched.
  public let coveredSince: Date?

  /// Makes a status for a preview or a test.
  public init(location: Location, radius: Distance, coverage: Coverage, coveredSince: Date? = nil) {
    self.location = location
    self.radius = radius
    self.coverage = coverage
    self.coveredSince = coveredSince
  }
}

extension Distance {
  /// Wider than the default query, so that one a little off a location's centre is still covered.
  package static let defaultIngestRadius = Distance(kilometers: 12)
  /// How far from a route to search and to fetch.
  package static let defaultRouteRadius = Distance(kilometers: 1)
}

extension PlacesDatabase {
  /// The stored locations, in the order added.
  public func locations() throws -> [Location] { try read { try $0.locations() } }

  /// The stored locations, each with its coverage.
  public func locationStatuses() throws -> [LocationStatus] {
    try read { reader in
      let jobs = Dictionary(grouping: try reader.jobs()) { $0.area.circle?.center }
      return try reader.locations().map { location in
        let own = jobs[location.coordinate] ?? []
        let radius =
          own.compactMap { $0.area.circle?.radius }.max().map(Distance.init(validMeters:)) ?? .defaultIngestRadius
        let area = Area.circle(around: location.coordinate, radius: radius)
        let selection = WikiSelection(own.map(\.wikiName), in: reader)
        let coverage = try selection.coverage(of: area)
        let dates = try selection.wikis.compactMap { coverage == .full ? try reader.coveredSince(area, in: $0) : nil }
        return LocationStatus(location: location, radius: radius, coverage: coverage, coveredSince: dates.min()?.date)
      }
    }
  }

  /// The stored location with this name, whatever its case, or `nil`. Throws if several have it.
  public func location(named name: String) throws -> Location? {
    let letters = FoldedText(name).scalars
    let alike = try locations().filter {
      $0.name == name || !letters.isEmpty && FoldedText($0.name ?? "").scalars == letters
    }
    let closest = alike.closest(to: name, by: \.description)
    guard closest.count <= 1 else {
      let candidates = closest.map {
        PlacesError.Candidate(name: $0.description, coordinate: $0.coordinate, article: nil)
      }
      throw PlacesError.ambiguous(name, among: candidates)
    }
    return closest.first
  }

  /// Adds a location, which later ingests include. Throws if its name or its position, to a metre, is already stored.
  public func addLocation(_ location: Location) throws {
    try write { writer in
      let twin = try writer.reader.locations().first { stored in
        stored.coordinate.meters(to: location.coordinate) <= StoredLocation.reach
          || stored.name != nil && stored.name?.lowercased() == location.name?.lowercased()
      }
      if let twin {
        throw PlacesError(
          .conflict, "that is already stored, as \(twin.nameAndPosition)")
      }
      _ = try writer.keep(location, evenIfRemoved: true)
    }
  }

  /// Removes the location at a position and returns it. Its articles stay, and no feed brings it back.
  @discardableResult
  public func removeLocation(at coordinate: Coordinate) throws -> Location {
    try write { writer in
      guard let stored = try writer.reader.storedLocation(at: coordinate), !stored.isRemoved else {
        throw PlacesError(.notFound, "no location is stored at \(coordinate)")
      }
      let location = stored.location
      try writer.connection.run("UPDATE location SET is_removed = 1 WHERE id = ?", stored.id)
      try writer.forgetJobs(
        where: "area IN (SELECT id FROM area WHERE lat = ? AND lon = ?)", location.coordinate.latitude,
        location.coordinate.longitude)
      return location
    }
  }
}

extension Reader {
  package func locations() throws -> [Location] {
    try connection.rows("SELECT name, lat, lon FROM location WHERE NOT is_removed ORDER BY id") {
      Location(name: $0.text(0), coordinate: try $0.coordinate(1))
    }
  }

  /// The location within a metre of the point, even if it was removed.
  func storedLocation(at point: Coordinate) throws -> StoredLocation? {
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
  /// Stores a location unless its place already is, and returns it as stored; `nil` if the user removed it.
  package func keep(_ location: Location, evenIfRemoved: Bool) throws -> Location? {
    let latitude = location.coordinate.latitude
    let longitude = location.coordinate.longitude
    guard let stored = try reader.storedLocation(at: location.coordinate) else {
      try connection.run("INSERT INTO location (name, lat, lon) VALUES (?, ?, ?)", location.name, latitude, longitude)
      return location
    }
    guard !stored.isRemoved || evenIfRemoved else { return nil }
    let named = Location(name: stored.location.name ?? location.name, coordinate: stored.location.coordinate)
    let kept = stored.isRemoved ? location : named
    try connection.run(
      "UPDATE location SET name = ?, lat = ?, lon = ?, is_removed = 0 WHERE id = ?", kept.name,
      kept.coordinate.latitude, kept.coordinate.longitude, stored.id)
    return kept
  }
}
