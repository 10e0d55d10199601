extension Article {
  /// Names an article across refreshes, renames and imports. It can be stored, as in an app's navigation state.
  ///
  /// It is encoded as `wiki` with `page_id` or, for an article without one, `title`.
  public struct ID: Sendable, Hashable, Codable {
    private enum CodingKeys: String, CodingKey {
      case wikiName = "wiki"
      case pageID = "page_id"
      case title
    }

    /// The name of the article's wiki, such as `en`.
    public let wikiName: String
    /// The article's number on that wiki, if it has one.
    public let pageID: Int?
    /// The title of an article that has no page id.
    public let title: String?

    /// The identity of a wiki's page.
    public init(wikiName: String, pageID: Int) {
      self.wikiName = wikiName
      self.pageID = pageID
      title = nil
    }

    /// The identity of an article that has no page id.
    public init(wikiName: String, title: String) {
      self.wikiName = wikiName
      pageID = nil
      self.title = title
    }

    init(pageID: Int?, orTitle title: @autoclosure () -> String, in wiki: Wiki) {
      self = pageID.map { ID(wikiName: wiki.name, pageID: $0) } ?? ID(wikiName: wiki.name, title: title())
    }

    /// Reads an identity. A title beside a page id is ignored, so an article of the JSON output decodes as its own.
    public init(from decoder: any Decoder) throws {
      let values = try decoder.container(keyedBy: CodingKeys.self)
      let wikiName = try values.decode(String.self, forKey: .wikiName)
      if let pageID = try values.decodeIfPresent(Int.self, forKey: .pageID) {
        self.init(wikiName: wikiName, pageID: pageID)
      } else {
        self.init(wikiName: wikiName, title: try values.decode(String.self, forKey: .title))
      }
    }
  }
}
