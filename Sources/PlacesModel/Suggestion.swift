import PlacesDB
import PlacesParsing

/// Something that typed or pasted text may mean: an article, or a position.
public struct Suggestion: Sendable, Hashable, Identifiable {
  /// Its name and position.
  public let location: Location
  /// The article, unless it is only a position.
  public let article: Article?

  /// Makes a suggestion for a preview or a test.
  public init(location: Location, article: Article? = nil) {
    self.location = location
    self.article = article
  }

  /// The suggestion itself, since two may share a name or a position.
  public var id: Suggestion { self }
}

extension Suggestion {
  private init(_ article: Article) { self.init(location: article.location, article: article) }

  init(for place: Place, languages: [String], in places: PlacesDatabase) throws {
    self =
      try place.location.map { Suggestion(location: $0) } ?? Suggestion(places.article(at: place, languages: languages))
  }

  /// A position or a link by itself. Otherwise the lists' own places and the names that start with the text, then
  /// those that have its words, and failing all those that it may be a typo of.
  static func all(for text: String, near point: Coordinate?, languages: [String], limit: Int, in places: PlacesDatabase)
    throws -> [Suggestion]
  {
    // Half of a coordinate or of a link is no error.
    guard let place = try? Place(parsing: text) else { return [] }
    guard case .name = place.kind else {
      return (try? [Suggestion(for: place, languages: languages, in: places)]) ?? []
    }
    guard text.utf8.count <= TextQuery.maximumLength else { return [] }
    let filter = Filter(languages: languages)
    var articles = Array(try places.ownListedPlaces(startingWith: text).prefix(limit / 2))
    articles += try places.completions(of: text, near: point, limit: limit, filter: filter)
    if articles.count < limit {
      let area = point.map(Area.world(around:)) ?? .world
      articles += try places.answer(PlacesQuery(area, subject: .matches(text), limit: limit, filter: filter)).articles
        .map(\.article)
    }
    if articles.isEmpty { articles = try places.suggestions(for: text, limit: limit, filter: filter) }
    return articles.distinct(by: \.id).prefix(limit).map(Suggestion.init)
  }
}
