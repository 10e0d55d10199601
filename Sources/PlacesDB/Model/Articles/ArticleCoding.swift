extension Article: Codable {
  /// An article's fields under the keys of the command's JSON, and what else it takes to make an equal article.
  private struct Coded: Codable {
    enum CodingKeys: String, CodingKey {
      case wiki, title, description, type, kind, links, popularity, languages, length, wikidata, image, sample, site
      case pageID = "page_id"
      case latitude = "lat"
      case longitude = "lon"
      case dim = "dim_m"
      case thumbnail = "thumbnail_url"
      case fetchedAt = "fetched_at"
      case kindSource = "kind_source"
      case personalPart = "personal"
    }

    let wiki: String
    let pageID: Int?
    let title: String
    let latitude: Double
    let longitude: Double
    let description: String?
    let type: String?
    let kind: ArticleKind?
    let kindSource: String?
    let dim: Int?
    let links: Int?
    let popularity: Double?
    let languages: Int?
    let length: Int?
    let wikidata: String?
    let thumbnail: String?
    let image: String?
    let fetchedAt: String?
    let personalPart: String?
    let sample: Bool?
    /// Left out for a language's Wikipedia.
    let site: Site?
  }

  private struct Site: Codable {
    enum CodingKeys: String, CodingKey {
      case server, licence
      case articlePath = "article_path"
      case licenceURL = "licence_url"
    }

    let server: String
    let articlePath: String
    let licence: String?
    let licenceURL: URL?
  }

  /// Reads what ``encode(to:)`` wrote, or an article of the command's or the server's JSON.
  public init(from decoder: any Decoder) throws {
    let coded = try Coded(from: decoder)
    let coordinate = try decoder.validating { try Coordinate(latitude: coded.latitude, longitude: coded.longitude) }
    let wiki = coded.site.map {
      Wiki(
        name: coded.wiki, server: $0.server, articlePath: $0.articlePath, licence: $0.licence, licenceURL: $0.licenceURL
      )
    }
    let record = ArticleRecord(
      pageID: coded.pageID, title: coded.title, coordinate: coordinate, description: coded.description,
      type: coded.type,
      dim: coded.dim, links: coded.links, popularity: coded.popularity, languages: coded.languages,
      length: coded.length,
      wikidata: coded.wikidata.flatMap(ArticleRecord.wikidataNumber), thumbnail: coded.thumbnail, image: coded.image,
      fetchedAt: try decoder.validating { try coded.fetchedAt.map(Timestamp.init(text:)) },
      givenKind: coded.kindSource.flatMap(GivenKind.Source.init).flatMap { source in
        coded.kind.map { GivenKind($0, from: source) }
      }, personalPart: coded.personalPart.flatMap(PersonalPart.init))
    let storedWiki = StoredWiki(id: 0, wiki: wiki ?? Wiki(language: coded.wiki), isSample: coded.sample == true)
    self.init(rowID: 0, storedWiki: storedWiki, record: record, kind: coded.kind)
  }

  /// Writes all of the article, as for a widget that has no database. To name an article, encode its ``id``.
  public func encode(to encoder: any Encoder) throws {
    let record = record
    let site = Site(
      server: wiki.server, articlePath: wiki.articlePath, licence: wiki.licence, licenceURL: wiki.licenceURL)
    let coded = Coded(
      wiki: wiki.name, pageID: record.pageID, title: record.title, latitude: coordinate.latitude,
      longitude: coordinate.longitude, description: record.description, type: record.type, kind: kind,
      kindSource: record.givenKind?.source.rawValue, dim: record.dim, links: record.links,
      popularity: record.popularity,
      languages: record.languages, length: record.length, wikidata: wikidataID, thumbnail: record.thumbnail,
      image: record.image, fetchedAt: record.fetchedAt?.exactText, personalPart: record.personalPart?.rawValue,
      sample: isSample, site: wiki == Wiki(language: wiki.name) ? nil : site)
    try coded.encode(to: encoder)
  }
}

extension Timestamp {
  private static let style = Date.ISO8601FormatStyle(includingFractionalSeconds: true)

  /// In ISO 8601, to the millisecond. Half of one is added, since the style cuts the rest off.
  fileprivate var exactText: String { (date + 0.0005).formatted(Self.style) }

  fileprivate init(text: String) throws {
    guard let date = try? (text.contains(".") ? Self.style : .iso8601).parse(text) else {
      throw PlacesError(.invalidInput, "'\(text.prefix(40))' is not a time such as 2026-01-31T12:00:00Z")
    }
    self.init(date + 0.0005)
  }
}
