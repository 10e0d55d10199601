extension Article {
  /// Names an article across refreshes, renames and imports. It can be stored, as in an app's navigation state.
  ///
  /// An identity is encoded as `wiki` with `page_id` or, for an article without one, `title`, `lat` and `lon`.
  public struct ID: Sendable, Hashable, Codable {
    private enum CodingKeys: String, CodingKey {
      case wikiName = "wiki"
      case pageID = "page_id"
      case title
      case latitude = "lat"
      case longitude = "lon"
    }

    /// The name of the article's wiki, such as `en`.
    public let wikiName: String
    /// The article's number on that wiki, if it has one.
    public let pageID: Int?
    /// The title of an article that has no page id.
    public let title: String?
    /// The position of an article that has no page id, which tells it from its namesakes.
    public let coordinate: Coordinate?

    /// The identity of a wiki's page.
    public init(wikiName: String, pageID: Int) {
      self.wikiName = wikiName
      self.pageID = pageID
      title = nil
      coordinate = nil
    }

    /// The identity of an article that has no page id. Without a position it means the first that has the title.
    public init(wikiName: String, title: String, coordinate: Coordinate? = nil) {
      self.wikiName = wikiName
      pageID = nil
      self.title = title
      self.coordinate = coordinate
    }

    /// Reads an identity. The rest is ignored beside a page id, so an article of the JSON output decodes as its own.
    public init(from decoder: any Decoder) throws {
      let values = try decoder.container(keyedBy: CodingKeys.self)
      let wikiName = try values.decode(String.self, forKey: .wikiName)
      if let pageID = try values.decodeIfPresent(Int.self, forKey: .pageID) {
        self.init(wikiName: wikiName, pageID: pageID)
        return
      }
      let coordinate = try values.decodeIfPresent(Double.self, forKey: .latitude).map { latitude in
        try Coordinate(latitude: latitude, longitude: values.decode(Double.self, forKey: .longitude))
      }
      self.init(wikiName: wikiName, title: try values.decode(String.self, forKey: .title), coordinate: coordinate)
    }

    /// Writes the identity.
    public func encode(to encoder: any Encoder) throws {
      var values = encoder.container(keyedBy: CodingKeys.self)
      try values.encode(wikiName, forKey: .wikiName)
      try values.encodeIfPresent(pageID, forKey: .pageID)
      try values.encodeIfPresent(title, forKey: .title)
      try values.encodeIfPresent(coordinate?.latitude, forKey: .latitude)
      try values.encodeIfPresent(coordinate?.longitude, forKey: .longitude)
    }
  }
}
