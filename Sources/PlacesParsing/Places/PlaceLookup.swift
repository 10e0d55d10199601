import PlacesDB

// What typed text means in a database.

extension PlacesDatabase {
  /// Where a place is. A stored location, or a saved place of the user's own, beats an article of the same name.
  ///
  /// - Throws: A `PlacesError` with the code `notFound` or `ambiguous`, and its `candidates`.
  public func resolve(_ place: Place, languages: [String] = []) throws -> Location {
    if let location = place.location { return location }
    if case .name(let name) = place.kind, let location = try usersPlace(named: name) { return location }
    return try article(at: place, languages: languages).location
  }

  /// Where a place is. A name may be taken for its likeliest namesake, and `notify` is told of every guess.
  package func resolve(_ place: Place, languages: [String] = [], usesLocations: Bool = true, notify: (Notice) -> Void)
    throws -> Location
  {
    guard case .name(let name) = place.kind else { return try resolve(place, languages: languages) }
    if usesLocations, let location = try usersPlace(named: name) { return location }
    return try article(named: name, languages: languages, notify: notify).location
  }

  private func usersPlace(named name: String) throws -> Location? {
    try location(named: name) ?? ownListedPlace(named: name)?.location
  }

  private func article(named name: String, languages: [String], notify: (Notice) -> Void) throws -> Article {
    let match = try match(name, languages: languages)
    match.notice(for: name).map(notify)
    return match.article
  }

  /// The article that a title or a link names.
  public func article(at place: Place, languages: [String] = []) throws -> Article {
    try lookUp(place, languages: languages, with: article(titled:languages:))
  }

  /// The article that a title or a link names, with how sure that is.
  package func match(_ place: Place) throws -> NameMatch { try lookUp(place, languages: [], with: match(_:languages:)) }

  private func lookUp<Found>(
    _ place: Place, languages: [String], with find: (_ title: String, _ languages: [String]) throws -> Found
  ) throws -> Found {
    switch place.kind {
    case .name(let title):
      return try find(title, languages)
    case .article(let title, let host):
      guard let wiki = try wikis().first(where: { $0.isServed(by: host) }) else {
        throw PlacesError(
          .notFound, "the link is to '\(title)' on \(host), but the database has nothing from that wiki")
      }
      return try find(title, [wiki.name])
    case .position(let location):
      throw PlacesError(.invalidInput, "\(location.coordinate) is a position, not an article")
    }
  }

  /// The article that a link names, or else the one with that title, even if it looks like a number.
  package func article(typed text: String, languages: [String], notify: (Notice) -> Void) throws -> Article {
    guard let place = try? Place(parsing: text), case .article = place.kind else {
      return try article(named: text, languages: languages, notify: notify)
    }
    return try article(at: place, languages: languages)
  }

  /// Removes the route or box with this name or these edges, or else the location at this place, and returns its name.
  package func removeFromIngests(typed text: String) throws -> String {
    let box = (try? BoundingBox(parsing: text)).map(Area.box)
    guard let area = try storedAreas().first(where: { $0.label == text || $0.area == box }) else {
      return try removeLocation(at: resolve(Place(parsing: text)).coordinate).description
    }
    try removeStoredArea(area)
    return area.label
  }
}
