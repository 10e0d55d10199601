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

extension PlacesDatabase {
  /// The stored locations, in the order added.
  public func locations() throws -> [Location] { try store.readAsStored(mayRestart: true) { try $0.locations.all() } }

  /// The stored locations, each with its coverage.
  public func locationStatuses() throws -> [LocationStatus] {
    try read { snapshot in
      let jobs = Dictionary(grouping: try snapshot.ledger.jobs()) { $0.area.circle?.center }
      return try snapshot.locations.all().map { location in
        let own = jobs[location.coordinate] ?? []
        let radius =
          own.compactMap { $0.area.circle?.radius }.max().map(Distance.init(validMeters:)) ?? .defaultIngestRadius
        let area = Area.circle(around: location.coordinate, radius: radius)
        let selection = WikiSelection(own.map(\.wikiName), in: snapshot)
        let coverage = try selection.coverage(of: area)
        let dates = try selection.wikis.compactMap {
          coverage == .full ? try snapshot.coverage.coveredSince(area, in: $0) : nil
        }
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
      let duplicate = try writer.snapshot.locations.all().first { stored in
        stored.coordinate.meters(to: location.coordinate) <= StoredLocation.reach || stored.isCalled(location.name)
      }
      if let duplicate {
        throw PlacesError(
          .conflict, "that is already stored, as \(duplicate.nameAndPosition)")
      }
      _ = try writer.keep(location, evenIfRemoved: true)
    }
  }

  /// Gives the location at a position another name, or none. Throws if another location has the name.
  public func renameLocation(at coordinate: Coordinate, to name: String?) throws {
    let name = Location(name: name, coordinate: coordinate).name
    try write { writer in
      let stored = try writer.snapshot.requiredLocation(at: coordinate)
      let namesake = try writer.snapshot.locations.all().first { $0 != stored.location && $0.isCalled(name) }
      if let namesake { throw PlacesError(.conflict, "that name is taken, by \(namesake.nameAndPosition)") }
      try writer.rename(stored, to: name)
    }
  }

  /// Removes the location at a position and returns it. Its articles stay, and no feed brings it back.
  @discardableResult
  public func removeLocation(at coordinate: Coordinate) throws -> Location {
    try write { writer in
      let stored = try writer.snapshot.requiredLocation(at: coordinate)
      try writer.remove(stored)
      return stored.location
    }
  }
}

extension Snapshot {
  fileprivate func requiredLocation(at coordinate: Coordinate) throws -> StoredLocation {
    guard let stored = try locations.stored(at: coordinate), !stored.isRemoved else {
      throw PlacesError(.notFound, "no location is stored at \(coordinate)")
    }
    return stored
  }
}

extension Location {
  fileprivate func isCalled(_ other: String?) -> Bool { name != nil && name?.lowercased() == other?.lowercased() }
}
