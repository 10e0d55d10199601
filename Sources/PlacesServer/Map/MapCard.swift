import PlacesDB
import PlacesExport

/// All that the page shows of one article.
struct MapCard {
  let article: Article
  let translations: [Article]
  let introduction: String?
  let picture: Picture?

  init(of article: Article, translations: [Article], in database: PlacesDatabase) throws {
    self.article = article
    self.translations = translations
    introduction = try database.introduction(of: article)
    picture = try database.picture(of: article)
  }

  var json: JSON {
    let whereabouts = article.whereabouts
    var members = article.identity
    members += [
      "description": JSON(article.description), "kind": JSON(article.kind?.rawValue),
      "wikidata": JSON(article.wikidataID), "country_name": JSON(whereabouts.country?.name),
      "region_name": JSON(whereabouts.region?.name), "url": JSON(article.address), "app_url": JSON(article.appAddress),
      "geo_uri": JSON(article.geoURI), "extract": JSON(introduction), "picture": picture?.creditJSON ?? .null,
      "translations": JSON(translations.map { JSON($0.identity) }),
    ]
    return JSON(members)
  }
}

extension Article {
  /// What the page knows an article by.
  fileprivate var identity: JSON.Members {
    [
      "wiki": JSON(wiki.name), "page_id": JSON(pageID), "title": JSON(title), "lat": JSON(coordinate.latitude),
      "lon": JSON(coordinate.longitude),
    ]
  }
}
