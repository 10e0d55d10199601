import PlacesCommon
import PlacesDB
import PlacesExport

/// The completion of a title: `prefixsearch` as a list or a generator, and `action=opensearch`.
struct PrefixSearchModule: ContinuingSearch {
  private static let defaultLimit = 10

  private let text: String
  private let offset: Int
  private let articles: [Article]
  let nextOffset: Int?

  init(_ module: ActionModule) throws {
    guard let text = module.text("search") else { throw module.missing("search") }
    // The wiki's profiles differ in how many typos they forgive.
    module.accept(["profile"])
    let request = module.request
    let offset = try module.integer("offset", in: 0...request.maximumLimit) ?? 0
    let limit = try module.limit() ?? Self.defaultLimit
    // One more tells whether there is a next page.
    let query = PlacesQuery(
      subject: .completions(text), limit: try module.wantsArticles() ? limit + 1 : 0, offset: offset,
      filter: request.filter)
    let found = try request.database.answer(query).articles
    self.text = text
    self.offset = offset
    articles = found.prefix(limit).map(\.article)
    nextOffset = found.count > limit && offset + limit <= request.maximumLimit ? offset + limit : nil
  }

  /// The answer of `action=opensearch`: the text, and lists of the titles, of empty descriptions and of the addresses.
  static func openSearch(_ request: ActionRequest) throws -> JSON {
    let module = request.module("opensearch")
    module.accept(["redirects", "suggest", "warningsaserror"])
    let search = try PrefixSearchModule(module)
    let lists = [search.articles.map(\.title), search.articles.map { _ in "" }, search.articles.map(\.address)]
    return JSON([JSON(search.text)] + lists.map { JSON(strings: $0) })
  }

  func list() -> JSON.Members { ["prefixsearch": JSON(articles.map { JSON($0.actionMembers) })] }

  func pages() -> PageSet {
    let pages = articles.enumerated().map { place, article in
      PageSet.Page(article: article, generatorData: ["index": JSON(offset + place + 1)])
    }
    return PageSet(pages)
  }

  func info() -> JSON? { nil }
}
