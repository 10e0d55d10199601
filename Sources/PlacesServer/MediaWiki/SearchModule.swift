import PlacesDB
import PlacesFormats

/// CirrusSearch's `search`, as a list or a generator: the best of a `nearcoord:` circle, or what a name matches.
struct SearchModule {
  private static let defaultLimit = 10

  private let module: ActionModule
  private let text: SearchText
  /// For all results.
  private let query: PlacesQuery
  private let offset: Int
  private let properties: [String]
  private let facts: [String]
  private var articles: [Article] = []
  private(set) var nextOffset: Int?

  init(_ request: ActionRequest, prefix: String) throws {
    module = request.module("query+search", prefix: prefix)
    guard let search = module.text("search"), !search.trimmed.isEmpty else { throw module.missing("search") }
    guard search.utf8.count <= TextQuery.greatestLength else {
      throw module.error("cirrussearch-query-too-long", "A search can have \(TextQuery.greatestLength.grouped) bytes.")
    }
    text = try SearchText(search, askedOf: module)
    let subject: PlacesQuery.Subject = text.words.isEmpty ? .articles : .matches(text.words.joined(separator: " "))
    let limit = try module.wantsArticles() ? Int.max : 0
    query = PlacesQuery(text.area ?? .world, subject: subject, limit: limit, filter: request.filter)
    offset = try module.integer("offset", in: 0...Int(Int32.max)) ?? 0
    let known = ["size", "timestamp", "snippet"]
    properties = try module.values("prop", among: known) ?? known
    facts =
      try module.values("info", among: ["totalhits", "suggestion", "rewrittenquery"]) ?? ["totalhits", "suggestion"]
    _ = try module.choice("what", among: ["text"])
    try find()
  }

  func list() throws -> JSON.Members {
    var info: JSON.Members = [:]
    let database = module.request.database
    if facts.contains("totalhits") {
      let total = try database.reduce(query, into: 0) { count, _ in count += 1 }
      info.add("totalhits", JSON(total))
    }
    if facts.contains("suggestion"), articles.isEmpty, offset == 0, text.area == nil {
      let likeliest = try database.suggestions(for: text.words.joined(separator: " "), limit: 1, filter: query.filter)
      info.add("suggestion", likeliest.first.map { JSON($0.title) })
    }
    var members: JSON.Members = info.description.isEmpty ? [:] : ["searchinfo": JSON(info)]
    members.add("search", JSON(articles.map(row)))
    return members
  }

  func pages() -> PageSet { PageSet(articles.enumerated().map { PageSet.Page(article: $1, index: offset + $0 + 1) }) }

  private mutating func find() throws {
    let greatest = module.request.greatestLimit
    guard offset < greatest else {
      throw module.error(
        "cirrussearch-offset-too-large",
        "Could not retrieve results. Up to \(greatest) search results are supported, but results starting at "
          + "\(offset) were requested.")
    }
    let limit = min(try module.limit() ?? Self.defaultLimit, greatest - offset)
    let order = try module.choice("sort", among: ["relevance", "incoming_links_desc", "just_match", "none"])
    var page = query
    page.offset = offset
    // One more tells whether there is a next page.
    page.limit = min(query.limit, limit + 1)
    articles = try module.articles(answering: page).map(\.article)
    if order == "incoming_links_desc" { articles = Array(try mostLinked(offset + page.limit).dropFirst(offset)) }
    if articles.count > limit, offset + limit < greatest { nextOffset = offset + limit }
    articles = Array(articles.prefix(limit))
  }

  /// The index knows the score, which is not quite this order, so all results have to be seen.
  private func mostLinked(_ count: Int) throws -> [Article] {
    func best(of articles: [Article]) -> [Article] {
      Array(articles.sorted { $0.links ?? 0 > $1.links ?? 0 }.prefix(count))
    }
    let kept = try module.request.database.reduce(query, into: [Article]()) { kept, article in
      kept.append(article)
      if kept.count > 4 * count { kept = best(of: kept) }
    }
    return best(of: kept)
  }

  private func row(of article: Article) -> JSON {
    var members = article.actionMembers
    let known = [
      "size": article.length.map { JSON($0) }, "timestamp": article.fetchedAt.map { JSON($0) },
      "snippet": JSON(article.description?.htmlText ?? ""),
    ]
    for name in properties { members.add(name, known[name] ?? nil) }
    return JSON(members)
  }
}
