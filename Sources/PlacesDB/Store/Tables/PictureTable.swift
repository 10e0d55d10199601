struct StoredPicture {
  var picture: Picture
  let fetchedAt: Timestamp
}

/// The stored pictures with their credits, by address.
package struct PictureTable: SnapshotTable {
  let snapshot: Snapshot

  /// Whether each article's picture was fetched.
  func areStored(for articles: [Article]) throws -> [Bool] {
    guard try connection.integer("SELECT 1 FROM picture") != nil else { return articles.map { _ in false } }
    return try articles.map { article in
      guard let address = article.thumbnailAddress else { return false }
      return try connection.integer("SELECT 1 FROM picture WHERE url = ? AND data NOT NULL", address) != nil
    }
  }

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
    guard stored != nil else { return nil }
    let terms = try connection.rows("SELECT licence_url FROM placesdb_picture_terms WHERE url = ?", address) {
      $0.text(0) ?? ""
    }
    stored?.picture.licenceURL = terms.first.flatMap { URL(string: $0) }
    return stored
  }

  /// Whether an address need not be fetched again. It always gives the same bytes, so only a failure grows stale.
  package func wasTried(at address: String, during fresh: ClosedRange<Timestamp>) throws -> Bool {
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
    note(.content)
    guard let terms = picture?.licenceURL else { return }
    try connection.run("INSERT OR REPLACE INTO placesdb_picture_terms VALUES (?, ?)", address, terms.absoluteString)
  }

  /// Keeps a stored picture when only its address has changed, as when Wikimedia moves its thumbnails to another host.
  func carryPicture(from old: ArticleRecord, to new: ArticleRecord) throws {
    guard let address = new.thumbnail, address != old.thumbnail, new.image != nil, new.image == old.image,
      let stored = try snapshot.pictures.picture(at: old.thumbnail)
    else { return }
    try store(picture: stored.picture, from: address, at: stored.fetchedAt)
  }
}
