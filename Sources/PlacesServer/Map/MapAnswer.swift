import PlacesCommon
import PlacesDB
import PlacesExport

/// A JSON object for the page, in which an article has only what a pin or a row shows.
struct MapAnswer {
  private let database: PlacesDatabase
  private let text = TextBuffer()
  private var object: JSONObject

  init(from database: PlacesDatabase) {
    self.database = database
    object = JSONObject(in: text)
  }

  mutating func add(_ name: StaticString, _ value: JSON) { object.add(name, value) }

  mutating func add(_ name: StaticString, _ hits: [ArticleHit]) throws {
    add(name, hits, hasPictures: try database.hasPictures(hits.map(\.article))) { _, _ in }
  }

  /// `addMore` adds further members to each article.
  mutating func add(
    _ name: StaticString, _ hits: [ArticleHit], hasPictures: [Bool], addMore: (Article, inout JSONObject) -> Void
  ) {
    object.begin(name)
    text.append(ascii: "[")
    for (index, hit) in hits.enumerated() {
      if index > 0 { text.append(ascii: ",") }
      var member = JSONObject(in: text)
      Self.add(hit, hasPicture: hasPictures[index], to: &member)
      addMore(hit.article, &member)
      member.close()
    }
    text.append(ascii: "]")
  }

  func response() -> Response {
    object.close()
    return Response(text, mediaType: "application/json")
  }

  private static func add(_ hit: ArticleHit, hasPicture: Bool, to object: inout JSONObject) {
    let article = hit.article
    object.add("wiki", article.wiki.name)
    object.add("page_id", article.pageID)
    object.add("title", article.title)
    object.add("lat", article.coordinate.latitude)
    object.add("lon", article.coordinate.longitude)
    object.add("description", article.description)
    object.add("kind", article.kind?.rawValue)
    object.add("has_picture", hasPicture)
    object.add("wikidata", article.wikidataID)
    object.add("score", article.score)
    if let distance = hit.distanceAlong { object.add("along_m", meters: distance) }
    if let cluster = hit.cluster { object.add("count", cluster.count + (cluster.isCountCapped ? 1 : 0)) }
  }
}
