import PlacesCommon
import PlacesDB
import PlacesExport

/// A JSON object for the page, in which an article has only what a pin or a row shows.
struct MapAnswer {
  /// More than a screen can tell apart.
  private static let maximumLinePointCount = 20_000

  private let database: PlacesDatabase
  private let text = TextBuffer()
  private var object: JSONObject

  init(from database: PlacesDatabase) {
    self.database = database
    object = JSONObject(in: text)
  }

  mutating func add(_ name: StaticString, _ value: JSON) { object.add(name, value) }

  mutating func add(_ name: StaticString, _ hits: [ArticleHit]) throws {
    let hasPictures = try database.hasPictures(hits.map(\.article))
    object.begin(name)
    text.append(ascii: "[")
    for (index, hit) in hits.enumerated() {
      if index > 0 { text.append(ascii: ",") }
      append(hit, hasPicture: hasPictures[index])
    }
    text.append(ascii: "]")
  }

  /// A long line gives only some of its points, and always its ends.
  mutating func add(lines: [[Coordinate]]) {
    let step = 1 + lines.map(\.count).reduce(0, +) / Self.maximumLinePointCount
    let thinned = lines.map { line in
      JSON((stride(from: 0, to: line.count - 1, by: step).map { line[$0] } + line.suffix(1)).map(\.json))
    }
    add("lines", JSON(thinned))
  }

  func response() -> Response {
    object.close()
    return Response(text, mediaType: "application/json")
  }

  private func append(_ hit: ArticleHit, hasPicture: Bool) {
    let article = hit.article
    var object = JSONObject(in: text)
    object.add("wiki", article.wiki.name)
    object.add("page_id", article.pageID)
    object.add("title", article.title)
    object.add("lat", article.coordinate.latitude)
    object.add("lon", article.coordinate.longitude)
    object.add("description", article.description)
    object.add("kind", article.kind?.rawValue)
    object.add("has_picture", hasPicture)
    if let distance = hit.distanceAlong {
      object.add("along_m", meters: distance)
      object.add("score", article.score.rounded(decimals: 3))
    }
    if let cluster = hit.cluster { object.add("count", cluster.count + (cluster.isCountCapped ? 1 : 0)) }
    object.close()
  }
}

extension Coordinate {
  fileprivate var json: JSON { JSON([latitude.rounded(decimals: 6), longitude.rounded(decimals: 6)]) }
}
