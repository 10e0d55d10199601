import PlacesDB

/// The list and the pins of a viewport, which are shown together.
struct ViewportResults: Sendable {
  var rows: [ArticleHit] = []
  var hasMoreRows = false
  var pins: [Pin] = []
  var coverage: Coverage?
}

extension ViewportResults {
  init(_ query: PlacesQuery, in viewport: BoundingBox, of places: PlacesDatabase) throws {
    rows = try places.answer(query).articles
    var next = query.nextPage
    next.limit = 1
    hasMoreRows = try rows.count == query.limit && !places.answer(next).articles.isEmpty
    let answer = try places.pins(in: viewport, filter: query.filter)
    pins = answer.articles
    coverage = answer.coverage
  }
}
