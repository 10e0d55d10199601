import PlacesDB
import PlacesExport
import PlacesInput
import PlacesService

/// The page's search: it takes whatever is being typed or was pasted, and finding nothing is no error.
struct Finder {
  private static let articleCount = 8
  private static let locationCount = 3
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
        articles = try matches(near: center)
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

  /// What is near comes first, but leaves room for the best match anywhere, and for what a typo may stand for.
  private func matches(near center: Coordinate?) throws -> [Article] {
    func search(_ area: Area, limit: Int) throws -> [Article] {
      try call.database.answer(PlacesQuery(area, subject: .matches(text), limit: limit, filter: filter)).articles.map(
        \.article)
    }
    guard !text.trimmed.isEmpty else { return [] }
    let anywhere = try search(.world, limit: center == nil ? Self.articleCount : 1)
    let near = try center.map { try search(.world(around: $0), limit: Self.articleCount) } ?? anywhere
    let suggestions = try call.database.suggestions(for: text, despite: anywhere.first, filter: filter)
    let others = anywhere.prefix(1) + suggestions.prefix(Self.suggestionCount)
    // Whoever has typed all of `Paris` does not mean a lesser café next door.
    let named = anywhere.prefix(1).filter { best in
      FoldedText(best.title).scalars == FoldedText(text).scalars && near.first.map(best.outranks) == true
    }
    return named + near.prefix(Self.articleCount - others.count) + others + near + suggestions
  }
}
