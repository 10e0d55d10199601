import PlacesDB
import PlacesFormats

/// The pages that a query is about: those that `titles` or `pageids` name, or that a generator found.
struct PageSet {
  struct Page {
    let article: Article
    /// Its place among a generator's results.
    var index: Int?
  }

  private var pages: [Page] = []
  private var missingTitles: [String] = []
  private var missingIDs: [Int] = []
  private var normalized: [JSON] = []
  private var redirects: [JSON] = []

  init(_ pages: [Page]) { self.pages = pages }

  init(namedIn module: ActionModule) throws {
    let request = module.request
    try module.refuseSeveral(of: ["titles", "pageids"])
    module.accept(["converttitles"])
    let followsRedirects = module.has("redirects")
    for typed in try module.values("titles") ?? [] {
      let title = Self.normalize(typed)
      if title != typed { normalized.append(Self.change(from: typed, to: title, isEncoded: request.format.no)) }
      guard let article = try request.article(titled: title, followsRedirects: followsRedirects) else {
        missingTitles.append(title)
        continue
      }
      if article.title != title { redirects.append(Self.change(from: title, to: article.title)) }
      pages.append(Page(article: article))
    }
    for text in try module.values("pageids") ?? [] {
      let id = try module.integer("pageids", from: text)
      if let article = try request.article(pageID: id) {
        pages.append(Page(article: article))
      } else {
        missingIDs.append(id)
      }
    }
  }

  /// Version 1 keys the pages by their ids, and missing titles by numbers below zero.
  func members(in format: ActionFormat, listsIDs: Bool, describing properties: (Article) throws -> JSON.Members) throws
    -> JSON.Members
  {
    var keys: [Int] = []
    var entries: [JSON] = []
    for title in missingTitles.distinct(by: \.self) {
      keys.append(-1 - keys.count)
      let reason = JSON("The requested page title is empty or contains invalid characters.")
      let isValid = !title.isEmpty && !title.contains(where: "[]{}<>|".contains)
      let missing = JSON(["ns": JSON(0), "title": JSON(title), "missing": format.yes])
      entries.append(isValid ? missing : JSON(["title": JSON(title), "invalidreason": reason, "invalid": format.yes]))
    }
    for page in pages.distinct(by: \.article.actionPageID).sorted(by: {
      $0.article.actionPageID < $1.article.actionPageID
    }) {
      var members = page.article.actionMembers
      members.add("index", page.index.map { JSON($0) })
      members += try properties(page.article)
      keys.append(page.article.actionPageID)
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

  /// Underscores are spaces, the first letter is a capital, and a section's name is dropped.
  static func normalize(_ title: String) -> String {
    let words = String(title.prefix { $0 != "#" }).replacing(ascii: "_", with: " ").split(separator: " ").joined(
      separator: " ")
    let capital = words.prefix(1).uppercased()
    return capital.count == 1 ? capital + words.dropFirst() : words
  }

  private static func change(from old: String, to new: String, isEncoded: JSON? = nil) -> JSON {
    var members: JSON.Members = [:]
    members.add("fromencoded", isEncoded)
    members += ["from": JSON(old), "to": JSON(new)]
    return JSON(members)
  }
}

extension ActionRequest {
  /// A redirect is stored as one of its target's other names.
  func article(titled title: String, followsRedirects: Bool) throws -> Article? {
    if let article = try database.article(id: Article.ID(wikiName: wiki.wiki.name, title: title)) { return article }
    guard followsRedirects else { return nil }
    return try database.read { reader in try reader.article(alsoCalled: title, in: reader.stored(wiki.wiki.name)) }
  }

  fileprivate func article(pageID: Int) throws -> Article? {
    if let article = try database.article(pageID: pageID, wikiName: wiki.wiki.name) { return article }
    guard pageID >= Article.madeUpPageIDStart else { return nil }
    let article = try database.read { try $0.article(ifRowID: pageID - Article.madeUpPageIDStart) }
    return article?.pageID == nil && article?.wiki.name == wiki.wiki.name ? article : nil
  }

  /// The position of the page that a parameter names.
  func position(ofPageTitled typed: String, for module: ActionModule) throws -> Coordinate {
    let title = PageSet.normalize(typed)
    guard let article = try article(titled: title, followsRedirects: true) else {
      throw module.error("missingtitle", "The page \(title) doesn't exist.")
    }
    return article.coordinate
  }
}
