import PlacesDB
import PlacesExport

/// The notices that a question's options call for, whatever its place.
struct OptionNotices: Sendable {
  private static let commonTypes =
    "landmark, city, mountain, river, waterbody, isle, railwaystation, airport, edu and event"

  /// One for each wiki that was asked for and is not in the database.
  let unknownWikis: [Notice]
  private var hintsWithoutArticles: [Notice] = []
  private var hintsWithArticles: [Notice] = []

  init(for options: QueryOptions, includingText: Bool, in database: PlacesDatabase) throws {
    unknownWikis = try options.filter.languages.compactMap { name in
      guard try database.read({ $0.wiki(named: name) == nil }) else { return nil }
      let names = try database.wikis().map(\.name)
      let others = names.isEmpty ? "" : "; it has: " + names.joined(separator: ", ")
      return Notice("The database has no wiki '\(name)'\(others).")
    }
    if !options.filter.types.isEmpty, options.isFirstPage, options.counting == nil {
      hintsWithoutArticles = [Notice("Wikipedia has few types, such as \(Self.commonTypes).", remedy: .matchText)]
    }
    if includingText, try !database.hasIntroductions() {
      hintsWithArticles = [Notice("The database holds no introductions.", remedy: .fetchText)]
    }
  }

  /// What may explain an answer or a document of this many articles.
  func hints(articleCount: Int) -> [Notice] { articleCount == 0 ? hintsWithoutArticles : hintsWithArticles }

  /// Gives a report these notices, together with those of its own question.
  func add(to report: inout Report, besides own: [Notice]) {
    report.notices = unknownWikis + own + hints(articleCount: report.hits.count)
  }
}
