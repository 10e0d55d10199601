import PlacesCommon
import PlacesDB
import PlacesExport

/// A list or a generator whose results come a page at a time.
protocol ContinuingSearch {
  /// `nil` after the last page.
  var nextOffset: Int? { get }

  func list() -> JSON.Members
  func pages() -> PageSet
  /// The answer's `searchinfo`, unless there is nothing to say.
  func info() throws -> JSON?
}

/// CirrusSearch's `search`, as a list or a generator: the best of a `nearcoord:` circle, or what a name matches.
struct SearchModule: ContinuingSearch {
  private static let defaultLimit = 10
  private static let knownProperties = ["size", "timestamp", "snippet"]
  private static let knownFacts = ["totalhits", "suggestion", "rewrittenquery"]

  private let module: ActionModule
  private let text: SearchText
  /// For all results.
  private let query: PlacesQuery
  private let offset: Int
  private let properties: [String]
  private let facts: [String]
  private var articles: [Article] = []
  private(set) var nextOffset: Int?

  init(_ request: ActionRequest, asGenerator: Bool) throws {
    module = request.module(.search, asGenerator: asGenerator)
    guard let search = module.text("search"), !search.trimmed.isEmpty else { throw module.missing("search") }
    guard search.utf8.count <= TextQuery.maximumLength else {
      throw module.error("cirrussearch-query-too-long", "A search can have \(TextQuery.maximumLength.grouped) bytes.")
    }
    text = try SearchText(search, askedOf: module)
    let subject: PlacesQuery.Subject = text.words.isEmpty ? .articles : .matches(text.words.joined(separator: " "))
    let limit = try module.wantsArticles() ? Int.max : 0
    query = PlacesQuery(text.area ?? .world, subject: subject, limit: limit, filter: request.filter)
    offset = try module.integer("offset", in: 0...Int(Int32.max)) ?? 0
    // A generator gives only what is asked for.
    properties = try module.values("prop", among: Self.knownProperties) ?? (asGenerator ? [] : Self.knownProperties)
    facts = try module.values("info", among: Self.knownFacts) ?? (asGenerator ? [] : Self.knownFacts)
    _ = try module.choice("what", among: ["text"])
    try find()
  }

  func list() -> JSON.Members {
    let rows = articles.map { article in
      var members = article.actionMembers
      members += wantedProperties(of: article)
      return JSON(members)
    }
    return ["search": JSON(rows)]
  }

  func pages() -> PageSet {
    let pages = articles.enumerated().map { place, article in
      var data = wantedProperties(of: article)
      data.add("index", JSON(offset + place + 1))
      return PageSet.Page(article: article, generatorData: data)
    }
    return PageSet(pages)
  }

  func info() throws -> JSON? {
    var info: JSON.Members = [:]
    if facts.contains("totalhits") {
      info.add("totalhits", JSON(try reduceResults(into: 0) { count, _ in count += 1 }))
    }
    if facts.contains("suggestion"), articles.isEmpty, offset == 0, text.area == nil {
      let words = text.words.joined(separator: " ")
      let likeliest = try module.request.database.suggestions(for: words, limit: 1, filter: query.filter).first
      info.add("suggestion", likeliest.map { JSON($0.title) })
      info.add("suggestionsnippet", likeliest.map { JSON($0.title.htmlText) })
    }
    return info.isEmpty ? nil : JSON(info)
  }

  private mutating func find() throws {
    let maximum = module.request.maximumLimit
    guard offset < maximum else {
      throw module.error(
        "cirrussearch-offset-too-large",
        "Could not retrieve results. Up to \(maximum) search results are supported, but results starting at "
          + "\(offset) were requested.")
    }
    let limit = min(try module.limit() ?? Self.defaultLimit, maximum - offset)
    let order = try module.choice("sort", among: ["relevance", "incoming_links_desc", "just_match", "none"])
    var page = query
    page.offset = offset
    // One more tells whether there is a next page.
    page.limit = min(query.limit, limit + 1)
    articles = try module.articles(answering: page, around: text.origin)
    if order == "incoming_links_desc" { articles = Array(try mostLinked(offset + page.limit).dropFirst(offset)) }
    if articles.count > limit, offset + limit < maximum { nextOffset = offset + limit }
    articles = Array(articles.prefix(limit))
  }

  /// The index knows the score, which is not quite this order, so all results have to be seen.
  private func mostLinked(_ count: Int) throws -> [Article] {
    func best(of articles: [Article]) -> [Article] {
      Array(articles.sorted { $0.links ?? 0 > $1.links ?? 0 }.prefix(count))
    }
    let kept = try reduceResults(into: [Article]()) { kept, article in
      kept.append(article)
      if kept.count > 4 * count { kept = best(of: kept) }
    }
    return best(of: kept)
  }

  /// Folds all results, without the page that `neartitle:` names.
  private func reduceResults<Value>(into start: Value, _ add: (inout Value, Article) -> Void) throws -> Value {
    let originID = text.origin?.actionPageID
    return try module.request.database.reduce(query, into: start) { value, article in
      if originID == nil || article.actionPageID != originID { add(&value, article) }
    }
  }

  private func wantedProperties(of article: Article) -> JSON.Members {
    let known = [
      "size": article.length.map { JSON($0) }, "timestamp": article.fetchedAt.map { JSON($0) },
      "snippet": JSON(article.description?.htmlText ?? ""),
    ]
    var members: JSON.Members = [:]
    for name in properties { members.add(name, known[name] ?? nil) }
    return members
  }
}
