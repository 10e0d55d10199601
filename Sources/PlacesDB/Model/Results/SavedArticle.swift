/// One of the user's lists.
public struct SavedList: Sendable, Hashable, Identifiable {
  /// The most characters that a list's name may have.
  public static let maximumNameLength = 100

  /// Tells the list from the others of its database, also after it is renamed.
  public let id: Int
  /// What the user calls it.
  public let name: String
  /// How many entries it has.
  public let count: Int

  /// Makes a list for a preview or a test.
  public init(id: Int, name: String, count: Int) {
    self.id = id
    self.name = name
    self.count = count
  }

  /// Whether it is the list that is saved to when none is named.
  public var isDefault: Bool { id == 1 }
}

/// An entry of one of the user's lists: an article, which it outlives, or a place of their own.
public struct SavedArticle: Sendable, Hashable, Identifiable {
  /// Tells an entry from all others of its database, whatever becomes of its article, its note or its place in the list.
  public struct ID: Sendable, Hashable {
    let row: Int
    /// A later entry may get the row of one that was removed.
    let savedAt: Timestamp
  }

  /// The most characters that a note may have.
  public static let maximumNoteLength = 10_000

  /// The entry's identity.
  public let id: ID
  /// The name of the list that it is on.
  public let list: String
  /// What the user has noted.
  public let note: String?
  /// Whether it is a place that only the list has, such as a hotel.
  public let isOwnPlace: Bool
  /// The name of the article's wiki.
  public private(set) var wikiName: String
  /// The article's number on that wiki, if it is known.
  public private(set) var pageID: Int?
  /// The article's title, when it was last seen.
  public private(set) var title: String
  /// The article's position, when it was last seen.
  public private(set) var coordinate: Coordinate
  /// The article as it is stored now, or `nil` if it has vanished. An own place is an article with a title and a position.
  public private(set) var article: Article?

  /// When it was saved.
  public var savedAt: Date { id.savedAt.date }

  package var mark: ListMark { ListMark(list: list, note: note, isOwnPlace: isOwnPlace) }
}

extension SavedArticle {
  /// Makes an entry for a preview or a test.
  public init(_ article: Article, savedAt: Date, list: String = "Saved", note: String? = nil) {
    self.init(
      id: ID(row: article.id.hashValue, savedAt: Timestamp(savedAt)), list: list, note: note, isOwnPlace: false,
      wikiName: article.wiki.name, pageID: article.pageID, title: article.title, coordinate: article.coordinate,
      article: article)
  }

  /// The entry as it reads in the language of a translation of its article.
  package func showing(_ translation: Article) -> SavedArticle {
    var entry = self
    entry.wikiName = translation.wiki.name
    entry.pageID = translation.pageID
    entry.title = translation.title
    entry.coordinate = translation.coordinate
    entry.article = translation
    return entry
  }

  /// What is remembered of its article, as an article that is in no table.
  package func standIn(in wiki: StoredWiki, description: String? = nil) -> Article {
    var record = ArticleRecord(pageID: pageID, title: title, coordinate: coordinate)
    record.description = description
    return Article(rowID: -id.row, storedWiki: wiki, record: record, kind: nil)
  }
}

extension Article {
  /// Whether only a saved entry has it. Nobody but the user may see such a place.
  package var isOnlyListed: Bool { rowID < 0 }

  /// Whether the wiki has, or had, a page to link to.
  package var hasPage: Bool { !isOnlyListed || pageID != nil }
}

/// What an export says of a result that is saved.
package struct ListMark: Sendable, Hashable {
  package let list: String
  package let note: String?
  package let isOwnPlace: Bool
}
