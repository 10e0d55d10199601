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
  /// Where that licence can be read.
  public package(set) var licenceURL: URL?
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
  /// The article's picture, if it was fetched.
  public func picture(of article: Article) throws -> Picture? {
    try article.thumbnailAddress.flatMap { address in try read { try $0.picture(at: address)?.picture } }
  }

  /// Whether each one's picture was fetched.
  package func hasPictures(_ articles: [Article]) throws -> [Bool] {
    try read { reader in
      guard try reader.connection.integer("SELECT 1 FROM picture") != nil else { return articles.map { _ in false } }
      return try articles.map { article in
        guard let address = article.thumbnailAddress else { return false }
        return try reader.connection.integer("SELECT 1 FROM picture WHERE url = ? AND data NOT NULL", address) != nil
      }
    }
  }
}

struct StoredPicture {
  var picture: Picture
  let fetchedAt: Timestamp
}

extension Reader {
  func picture(at address: String?) throws -> StoredPicture? {
    var stored = try connection.rows(
      "SELECT data, media_type, author, licence, file_page, fetched_at FROM picture WHERE url = ? AND data NOT NULL",
      address
    ) { row in
      let picture = Picture(
        data: row.bytes(0).map { Data($0) } ?? Data(), mediaType: row.text(1) ?? "", author: row.text(2),
        licence: row.text(3), filePage: row.text(4).flatMap { URL(string: $0) })
      return StoredPicture(picture: picture, fetchedAt: row.timestamp(5) ?? .distantPast)
    }.first
    guard stored != nil, formatVersion >= 2 else { return stored }
    let terms = try connection.rows("SELECT licence_url FROM placesdb_picture_terms WHERE url = ?", address) {
      $0.text(0) ?? ""
    }
    stored?.picture.licenceURL = terms.first.flatMap { URL(string: $0) }
    return stored
  }

  /// A picture's address always gives the same bytes, so only a failure grows stale.
  package func hasTriedPicture(at address: String, during fresh: ClosedRange<Timestamp>) throws -> Bool {
    try connection.integer(
      "SELECT 1 FROM picture WHERE url = ? AND (media_type NOT NULL OR fetched_at BETWEEN ? AND ?)", address,
      fresh.lowerBound, fresh.upperBound) != nil
  }
}

extension Writer {
  /// `nil` records that the address gives no usable picture.
  package func store(picture: Picture?, from address: String, at date: Timestamp) throws {
    try connection.run(
      "INSERT OR REPLACE INTO picture VALUES (?, ?, ?, ?, ?, ?, ?)", address, date, picture?.mediaType, picture?.author,
      picture?.licence, picture?.filePage?.absoluteString, picture.map { [UInt8]($0.data) })
    guard let terms = picture?.licenceURL else { return }
    try connection.run("INSERT OR REPLACE INTO placesdb_picture_terms VALUES (?, ?)", address, terms.absoluteString)
  }

  /// Keeps a stored picture when only its address has changed, as when Wikimedia moves its thumbnails to another host.
  func carryPicture(from old: ArticleRecord, to new: ArticleRecord) throws {
    guard let address = new.thumbnail, address != old.thumbnail, new.image != nil, new.image == old.image,
      let stored = try reader.picture(at: old.thumbnail)
    else { return }
    try store(picture: stored.picture, from: address, at: stored.fetchedAt)
  }
}
