/// An article's picture, with the credit that must be shown beside it.
public struct Picture: Sendable, Hashable {
  /// The image file's bytes.
  public let data: Data
  /// The kind of image, such as `image/jpeg`.
  public let mediaType: String
  /// Who made it, as plain text.
  public let author: String?
  /// The short name of its licence.
  public let licence: String?
  /// The page that describes the file and its terms.
  public let filePage: URL?

  /// Makes a picture for a preview or a test.
  public init(data: Data, mediaType: String, author: String? = nil, licence: String? = nil, filePage: URL? = nil) {
    self.data = data
    self.mediaType = mediaType
    self.author = author
    self.licence = licence
    self.filePage = filePage
  }
}

extension PlacesDatabase {
  /// The article's introduction as plain text, a paragraph to a line, if it was fetched.
  public func introduction(of article: Article) throws -> String? {
    try read { reader in
      try reader.connection.rows(
        "SELECT text FROM introduction WHERE wiki = ? AND page_id = ? AND text != ''",
        reader.wiki(named: article.wiki.name)?.id, article.pageID
      ) { $0.text(0) ?? "" }.first
    }
  }

  /// The article's picture, if it was fetched.
  public func picture(of article: Article) throws -> Picture? {
    try read { reader in
      try reader.connection.rows(
        "SELECT data, media_type, author, licence, file_page FROM picture WHERE url = ? AND data IS NOT NULL",
        article.record.thumbnail
      ) { row in
        Picture(
          data: row.bytes(0).map { Data($0) } ?? Data(), mediaType: row.text(1) ?? "", author: row.text(2),
          licence: row.text(3), filePage: row.text(4).flatMap { URL(string: $0) })
      }.first
    }
  }
}
