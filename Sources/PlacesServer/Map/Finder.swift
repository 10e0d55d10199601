import PlacesDB
import PlacesExport
import PlacesParsing
import PlacesService

/// The page's search: it takes whatever is being typed or was pasted, and finding nothing is no error.
struct Finder {
  private static let articleCount = 8
  private static let completionCount = 5
  private static let locationCount = 3
  private static let listedPlaceCount = 3
  private static let suggestionCount = 3

  private let call: Call
  private let text: String
  private let filter: Filter

  init(_ call: Call) throws {
    self.call = call
    text = call.options[.searchText] ?? ""
    filter = Filter(languages: try call.options[.languages] ?? [])
  }

  func response() throws -> Response {
    var places: [Location] = []
    var articles: [Article] = []
    var problem: String?
    let center = try call.position()
    do {
      let place = text.trimmed.isEmpty ? Place(name: "") : try Place(parsing: text)
      switch place.kind {
      case .position(let location): places = [location]
      case .article: articles = [try call.database.article(at: place, languages: filter.languages)]
      case .name:
        places = try locations()
        articles = try namesakeOnScreen() + listedPlaces() + matches(near: center)
      }
    } catch let error as PlacesError where [.invalidInput, .limitExceeded, .notFound, .ambiguous].contains(error.code) {
      // A title may look like half a coordinate, as `10 Downing Street` does while it is typed.
      articles = error.candidates.compactMap(\.article) + ((try? matches(near: center)) ?? [])
      problem = articles.isEmpty ? error.reason : nil
    }
    var answer = MapAnswer(from: call.database)
    let candidates = places.map { PlacesError.Candidate(name: $0.description, coordinate: $0.coordinate) }
    answer.add("places", JSON(candidates.map(\.json)))
    answer.add("problem", JSON(problem))
    try answer.add("articles", articles.distinct(by: \.id).prefix(Self.articleCount).map { ArticleHit(article: $0) })
    return answer.response()
  }

  /// With no text, these are what the box offers.
  private func locations() throws -> [Location] {
    guard call.isOwner else { return [] }
    let letters = FoldedText(text).scalars
    let alike = try call.database.locations().lazy.filter { FoldedText($0.description).scalars.starts(with: letters) }
    return Array(alike.prefix(text.trimmed.isEmpty ? Self.articleCount : letters.isEmpty ? 0 : Self.locationCount))
  }

  private func listedPlaces() throws -> [Article] {
    guard call.isOwner else { return [] }
    return Array(try call.database.ownListedPlaces(startingWith: text).prefix(Self.listedPlaceCount))
  }

  /// Someone who looks at Texas and types `Paris` means the one there.
  private func namesakeOnScreen() throws -> [Article] {
    let letters = FoldedText(text).scalars
    guard let box = try call.options[.box], !letters.isEmpty else { return [] }
    let query = PlacesQuery(.box(box), subject: .matches(text), limit: Self.articleCount, filter: filter)
    let namesakes = try call.database.answer(query).articles.map(\.article).filter { article in
      [article.title, QualifiedName(article.title).base].contains { FoldedText($0).scalars == letters }
    }
    return Array(namesakes.prefix(1))
  }

  /// Completions come first, but leave space for what has the words elsewhere, and for what a typo may stand for.
  private func matches(near center: Coordinate?) throws -> [Article] {
    guard !text.trimmed.isEmpty else { return [] }
    let database = call.database
    let completions = try database.completions(of: text, near: center, limit: Self.articleCount, filter: filter)
    let area = center.map(Area.world(around:)) ?? .world
    let query = PlacesQuery(area, subject: .matches(text), limit: Self.articleCount, filter: filter)
    let matches = try database.answer(query).articles.map(\.article)
    let suggestions = try database.suggestions(for: text, despite: completions.first ?? matches.first, filter: filter)
    let first = (completions.prefix(Self.completionCount) + matches).distinct(by: \.id)
    let others = suggestions.prefix(Self.suggestionCount)
    return first.prefix(Self.articleCount - others.count) + others + completions + first + suggestions
  }
}
