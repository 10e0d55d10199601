/// An entry of the user's saved list. It outlives its article.
public struct SavedArticle: Sendable, Hashable {
  /// The name of the article's wiki.
  public let wikiName: String
  /// The article's number on that wiki, if it is known.
  public let pageID: Int?
  /// The article's title, when it was last seen.
  public let title: String
  /// The article's position, when it was last seen.
  public let coordinate: Coordinate
  /// When it was saved.
  public let savedAt: Date
  /// The article as it is stored now, or `nil` if it has vanished.
  public let article: Article?
}

extension SavedArticle {
  /// Makes an entry for a preview or a test.
  public init(_ article: Article, savedAt: Date) {
    self.init(
      wikiName: article.wiki.name, pageID: article.pageID, title: article.title, coordinate: article.coordinate,
      savedAt: savedAt, article: article)
  }
}

extension SavedArticle {
  /// The entry as it reads in the language of a translation of its article.
  package func showing(_ translation: Article) -> SavedArticle {
    SavedArticle(
      wikiName: translation.wiki.name, pageID: translation.pageID, title: translation.title,
      coordinate: translation.coordinate, savedAt: savedAt, article: translation)
  }
}
