import PlacesDB

/// All that a screen shows of one article.
public struct PlaceCard: Sendable, Hashable, Identifiable {
  /// The article.
  public let article: Article
  /// Its introduction, if that was fetched.
  public let introduction: String?
  /// Its picture, if that was fetched.
  public let picture: Picture?
  /// One for each of the user's lists that it is on.
  public let entries: [SavedArticle]

  /// Makes a card for a preview or a test.
  public init(article: Article, introduction: String? = nil, picture: Picture? = nil, entries: [SavedArticle] = []) {
    self.article = article
    self.introduction = introduction
    self.picture = picture
    self.entries = entries
  }

  /// `nil` if the database does not have the article.
  init?(id: Article.ID, in places: PlacesDatabase) throws {
    guard let article = try places.article(id: id) else { return nil }
    try self.init(
      article: article, introduction: places.introduction(of: article), picture: places.picture(of: article),
      entries: places.savedEntries(of: article))
  }

  /// The article's identity.
  public var id: Article.ID { article.id }
  /// Whether it is on any list.
  public var isSaved: Bool { !entries.isEmpty }

  /// What the licences require to be shown with the text and the picture.
  public var credits: [String] {
    article.isOnlyListed ? [] : [article.credit, picture?.author, picture?.licence].compactMap { $0 }
  }
}
