import Fixture
import PlacesDB
import PlacesIngest

/// The queries that the guide's text and tables name without an example. Each must find the best article first.
func askWhatTheGuideNames(about best: Article, in fixture: Fixture) throws {
  var configuration = PlacesDatabase.Configuration()
  configuration.maximumReaderCount = 2
  configuration.cacheBytes = 250_000_000
  let places = try PlacesDatabase(contentsOf: fixture.database, configuration: configuration)

  let corridor = Area.corridor(
    along: try Route(segments: [[best.coordinate, fixture.user]]), radius: try .kilometers(2.5))
  let corners = try [(52.0, 4.0), (52, 6), (53, 5)].map { try Coordinate(latitude: $0, longitude: $1) }
  let queries = [
    PlacesQuery(.inside(try Boundary(polygons: [Boundary.Polygon(outline: corners)]))),
    PlacesQuery(.world(around: best.coordinate), order: .distance),
    PlacesQuery(.world, order: .title, limit: 1, offset: 0),
    PlacesQuery(corridor, order: .route, limit: 1),
    PlacesQuery(corridor, subject: .stretches(every: Distance(miles: 9))),
    PlacesQuery(.box(fixture.viewport), subject: .pins(zoom: 8, countsExactly: true)),
    PlacesQuery(subject: .articles, limit: .max),
  ]
  for query in queries {
    var hits: [ArticleHit] = []
    try places.forEachHit(of: query) { hits.append($0) }
    try expect(hits.first?.article == best && hits[0].isSaved && places.answer(query).articles == hits)
  }

  try expect(places.search(best.title).articles.first == best)
  try expect(places.nearest(1, to: best.coordinate).articles.first?.article == best)
  try expect(places.suggestions(for: best.title + "m").first == best)
  try expect(places.article(pageID: require(best.pageID)) == best && places.otherNames(of: best).isEmpty)
  try expect(JSONDecoder().decode(Article.ID.self, from: JSONEncoder().encode(best.id)) == best.id)
  try expect(HTTPRequest(url: fixture.database).headers.isEmpty)
}
