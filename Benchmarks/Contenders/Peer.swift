import PlacesDB

/// Another database that holds the same articles, and returns the same columns.
protocol Peer {
  var name: String { get }

  /// `nil` if it does not take part in that workload.
  var top: ((Circle) throws -> [NearbyArticle])? { get }
  var nearest: ((Circle) throws -> [NearbyArticle])? { get }
  /// For a server: the least that any query costs.
  var emptyRoundTrip: (() throws -> Void)? { get }
}

extension Peer {
  var top: ((Circle) throws -> [NearbyArticle])? { nil }
  var nearest: ((Circle) throws -> [NearbyArticle])? { nil }
  var emptyRoundTrip: (() throws -> Void)? { nil }
}

/// The radius of the sphere that PostGIS and SpatiaLite measure on, as a share of Wikipedia's.
let meanSphereScale = 6_371_008.771415059 / Earth.radius

extension Article {
  /// The columns of `ArticleColumns.read` as text, for the servers.
  var cells: [String?] {
    let record = record
    return [
      rowID.description, storedWiki.id.description, record.pageID?.description, record.title,
      record.coordinate.latitude.description, record.coordinate.longitude.description, record.description, record.type,
      record.dim?.description, record.links?.description, record.popularity?.description,
      record.languages?.description, record.length?.description, record.wikidata?.description, record.thumbnail,
      record.image, record.fetchedAt?.milliseconds.description, score.description, kind?.rawValue,
      record.givenKind?.source.rawValue,
    ]
  }

  init(cells: [ArraySlice<UInt8>?], site: StoredWiki) throws {
    func text(_ column: Int) -> String? { cells[column].map { String(decoding: $0, as: UTF8.self) } }
    func integer(_ column: Int) -> Int? { text(column).flatMap { Int($0) } }
    func number(_ column: Int) -> Double? { text(column).flatMap { Double($0) } }
    var record = ArticleRecord(
      pageID: integer(2), title: text(3) ?? "",
      coordinate: try Coordinate(latitude: number(4) ?? .nan, longitude: number(5) ?? .nan))
    record.description = text(6)
    record.type = text(7)
    record.dim = integer(8)
    record.links = integer(9)
    record.popularity = number(10)
    record.languages = integer(11)
    record.length = integer(12)
    record.wikidata = integer(13)
    record.thumbnail = text(14)
    record.image = text(15)
    record.fetchedAt = integer(16).map(Timestamp.init)
    self.init(
      rowID: integer(0) ?? 0, storedWiki: site, record: record, score: number(17) ?? 0,
      kind: text(18).flatMap(ArticleKind.init))
  }

  func seen(from center: Coordinate) -> NearbyArticle {
    NearbyArticle(article: self, distance: center.distance(to: coordinate))
  }
}
