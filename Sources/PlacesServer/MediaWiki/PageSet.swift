import Foundation
import PlacesDB
import PlacesExport

/// The pages that a query is about: those that `titles` or `pageids` name, or that a generator found.
struct PageSet {
  struct Page {
    let article: Article
    /// What a generator says of the page, such as its place among the results.
    var generatorData: JSON.Members = [:]
  }

  private var pages: [Page] = []
  private var invalidTitles: [String] = []
  private var missingTitles: [String] = []
  private var missingIDs: [Int] = []
  private var normalized: [JSON] = []
  private var redirects: [JSON] = []

  init(_ pages: [Page]) { self.pages = pages }

  init(namedIn module: ActionModule) throws {
    try module.refuseSeveral(of: ["titles", "pageids"])
    module.accept(["converttitles"])
    let followsRedirects = module.has("redirects")
    for typed in try module.values("titles") ?? [] {
      try add(titled: typed, followsRedirects: followsRedirects, in: module.request)
    }
    guard let ids = try module.values("pageids")?.map({ try module.integer("pageids", from: $0) }) else { return }
    let wikiName = module.request.wiki.name
    let articles = try module.request.database.read { snapshot in
      try snapshot.articles.withActionPageIDs(ids, in: snapshot.stored(wikiName)).filter(snapshot.savedTraces.shows)
    }
    let foundIDs = Set(articles.map(\.actionPageID))
    pages = articles.map { Page(article: $0) }
    missingIDs = ids.filter { !foundIDs.contains($0) }
  }

  private mutating func add(titled typed: String, followsRedirects: Bool, in request: ActionRequest) throws {
    guard let title = try request.title(meantBy: typed) else { return invalidTitles.append(typed) }
    if !title.utf8.elementsEqual(typed.utf8) {
      normalized.append(Self.normalization(of: typed, to: title, in: request.format))
    }
    guard let article = try request.article(titled: title, followsRedirects: followsRedirects) else {
      return missingTitles.append(title)
    }
    if article.title != title { redirects.append(JSON(["from": JSON(title), "to": JSON(article.title)])) }
    pages.append(Page(article: article))
  }

  /// Version 1 keys the pages by their ids, and missing titles by numbers below zero.
  func members(in format: ActionFormat, listsIDs: Bool, describing properties: (Article) throws -> JSON.Members) throws
    -> JSON.Members
  {
    var keys: [Int] = []
    var entries: [JSON] = []
    for title in missingTitles.distinct(by: \.self) {
      keys.append(-1 - keys.count)
      entries.append(JSON(["ns": JSON(0), "title": JSON(title), "missing": format.yes]))
    }
    for title in invalidTitles {
      keys.append(-1 - keys.count)
      let reason = JSON("The requested page title is empty, is too long or contains invalid characters.")
      entries.append(JSON(["title": JSON(title), "invalidreason": reason, "invalid": format.yes]))
    }
    let numbered = pages.map { (id: $0.article.actionPageID, page: $0) }
    for (id, page) in numbered.distinct(by: \.id).sorted(by: { $0.id < $1.id }) {
      var members = page.article.actionMembers
      members += page.generatorData
      members += try properties(page.article)
      keys.append(id)
      entries.append(JSON(members))
    }
    for id in missingIDs.distinct(by: \.self) {
      keys.append(id)
      entries.append(JSON(["pageid": JSON(id), "missing": format.yes]))
    }
    guard !entries.isEmpty else { return [:] }

    var members: JSON.Members = [:]
    if !normalized.isEmpty { members.add("normalized", JSON(normalized)) }
    if !redirects.isEmpty { members.add("redirects", JSON(redirects)) }
    if listsIDs { members.add("pageids", JSON(strings: keys.map(String.init))) }
    var keyed: JSON.Members = [:]
    for (key, entry) in zip(keys, entries) where !format.isVersion2 { keyed.add(String(key), entry) }
    members.add("pages", format.isVersion2 ? JSON(entries) : JSON(keyed))
    return members
  }

  /// MediaWiki's answers hold only composed text, so a title that was not composed comes back percent-encoded.
  private static func normalization(of typed: String, to title: String, in format: ActionFormat) -> JSON {
    let isComposed = typed.utf8.elementsEqual(typed.precomposedStringWithCanonicalMapping.utf8)
    var members: JSON.Members = [:]
    members.add("fromencoded", isComposed ? format.no : format.yes)
    members += ["from": JSON(isComposed ? typed : typed.percentEncoded()), "to": JSON(title)]
    return JSON(members)
  }
}
