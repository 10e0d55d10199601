import PlacesDB
import PlacesParsing

extension Ingester {
  /// Where a place is: by the database if it knows, and otherwise by asking the wiki for the title's coordinates.
  public func locate(_ place: Place, language: String = "en") async throws -> Location {
    try await locate(place, language: language, notify: nil)
  }

  /// With `notify` it may settle for a guess, which it tells of, but only once the wiki has no such title.
  package func locate(_ place: Place, language: String, notify: ((Notice) -> Void)?) async throws -> Location {
    let title: String
    switch place.kind {
    case .position(let location): return location
    case .name(let name), .article(let name, _): title = name
    }
    if let location = try database.location(named: title) { return location }
    let known = Result { try database.match(place) }
    // A near spelling may be another subject, as NICE is, and the sample's positions are only approximate.
    if let match = try? known.get(), match.basis == .exact, !match.article.isSample { return match.article.location }
    var language = language
    if case .article(_, let host) = place.kind, host.hasSuffix(".wikipedia.org"), configuration.endpoints.isEmpty {
      language = String(host.prefix { $0 != "." })
    }
    let source = try source(for: language, client: WebClient(configuration))
    do {
      return try await source.location(ofTitle: title)
    } catch var error as PlacesError where error.code == .notFound {
      switch known {
      case .success(let match) where !match.article.isSample && (notify != nil || match.basis != .likeliest):
        if let notify { match.notice(for: title).map(notify) }
        return match.article.location
      case .success(let match): error.candidates = [PlacesError.Candidate(match.article)]
      case .failure(let own): error.candidates = (own as? PlacesError)?.candidates ?? []
      }
      guard let notify, let location = try await source.location(ofQualified: title) else { throw error }
      notify(Notice("Taking '\(title)' as \(location.nameAndPosition)."))
      return location
    }
  }
}
