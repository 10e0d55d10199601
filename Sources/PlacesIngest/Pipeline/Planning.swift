import PlacesDB

extension IngestRequest {
  /// Stores the request's locations, and lists one job for each area in each wiki.
  func jobs(storingLocationsWith writer: Writer) throws -> [Job] {
    for name in languages { try Wiki.validate(name: name) }
    let languages = languages.map { writer.snapshot.wiki(named: $0)?.wiki.name ?? $0 }
    let wikis = languages.isEmpty ? ["en"] : languages
    let earlier = try writer.snapshot.ledger.jobs()
    let reaches = Dictionary(grouping: earlier.compactMap(\.area.circle), by: \.center)
    func jobs(around location: Location, in wikis: [String]) -> [Job] {
      let widest = reaches[location.coordinate]?.map(\.radius).max() ?? 0
      let area = Area.circle(
        around: location.coordinate, radius: radius ?? max(.defaultIngestRadius, Distance(validMeters: widest)))
      return wikis.map { Job(wikiName: $0, area: area, name: location.name) }
    }

    let planned: [Job]
    switch scope {
    case .place(let location):
      let stored = try addsLocation ? writer.keep(location, evenIfRemoved: true) ?? location : location
      // A centre within a metre of a stored location is still the centre that was asked for.
      planned = jobs(around: Location(name: stored.name, coordinate: location.coordinate), in: wikis)
    case .feed(let locations):
      planned = try locations.compactMap { try writer.keep($0, evenIfRemoved: false) }.flatMap {
        jobs(around: $0, in: wikis)
      }
    case .area(let area, let name):
      planned = wikis.map { Job(wikiName: $0, area: area, name: name) }
    case .stored(let additions):
      for location in additions { _ = try writer.keep(location, evenIfRemoved: false) }
      let usual = languages.isEmpty && !earlier.isEmpty ? earlier.map(\.wikiName).distinct { $0 } : wikis
      let fresh = try writer.snapshot.locations.all().filter { radius != nil || reaches[$0.coordinate] == nil }
      let repeated = earlier.flatMap { job in
        languages.isEmpty ? [job] : languages.map { Job(wikiName: $0, area: job.area, name: job.name) }
      }
      planned = fresh.flatMap { jobs(around: $0, in: usual) } + repeated
    case .saved(let filter):
      let snapshot = writer.snapshot
      planned = try (languages.isEmpty ? snapshot.wikis : languages.map(snapshot.stored))
        .filter { try snapshot.best(.max, in: .world, of: $0, filter: filter).contains { $0.pageID != nil } }
        .map { Job(wikiName: $0.name, area: .world, name: "the saved articles") }
    }
    return planned.distinct { Job(wikiName: $0.wikiName, area: $0.area, name: nil) }
  }
}
