/// An area other than a location's circle that an ingest asked for, such as a box, a corridor or polygons.
public struct StoredArea: Sendable, Hashable {
  /// What the ingest called it.
  public let name: String?
  /// The area.
  public let area: Area

  /// What a list calls it, and what it can be removed by.
  package var label: String { name ?? area.box?.description ?? area.description }
}

extension PlacesDatabase {
  /// The areas that an ingest of everything stored repeats besides the locations, in the order first asked for.
  public func storedAreas() throws -> [StoredArea] {
    try read { snapshot in
      let centers: Set<Coordinate?> = Set(try snapshot.locations.all().map { $0.coordinate })
      let jobs = try snapshot.ledger.jobs().filter { !centers.contains($0.area.circle?.center) }
      return jobs.distinct(by: \.area).map { StoredArea(name: $0.name, area: $0.area) }
    }
  }

  /// Stops later ingests from repeating an area. Its articles and coverage stay.
  public func removeStoredArea(_ stored: StoredArea) throws {
    try write { writer in
      guard try writer.forgetJobs(over: stored.area) else {
        throw PlacesError(.notFound, "no ingest of \(stored.area) is stored")
      }
    }
  }
}
