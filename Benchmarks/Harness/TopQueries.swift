import PlacesDB
import PlacesTestSupport

/// Top-50 queries with their right answers.
struct TopQueries {
  let circles: [Circle]
  let right: [Glance]

  init(within radius: Double, of centers: [Coordinate], truth: BruteForce) {
    circles = centers.map { Circle(center: $0, radius: radius) }
    right = centers.map { Glance(at: truth.top(Suite.limit, within: radius, of: $0).map(ResultRow.init)) }
  }

  /// The time includes reading the results and letting go of them.
  func contender(_ name: String, _ glance: @escaping (Circle) throws -> Glance) -> Contender {
    Contender(name, count: circles.count) {
      try glance(circles[$0])
    } isRight: {
      $1 == right[$0]
    }
  }

  /// The public call.
  func contender(_ name: String, asking database: PlacesDatabase, filter: Filter = Filter()) -> Contender {
    contender(name) { circle in
      let answer = try database.top(Suite.limit, within: .meters(circle.radius), of: circle.center, filter: filter)
      return Glance(at: answer.articles)
    }
  }
}

/// What a rival has to fetch of a result. placesdb gives whole articles, and coverage too.
struct ResultRow {
  static let columns = "title, description, lat, lon"

  let title: String
  let description: String?
  let position: Coordinate
}

extension ResultRow {
  init(_ record: ArticleRecord) {
    self.init(title: record.title, description: record.description, position: record.coordinate)
  }

  /// From the text of its columns.
  init(cells: [ArraySlice<UInt8>?]) {
    func text(_ column: Int) -> String? { cells[column].map { String(decoding: $0, as: UTF8.self) } }
    func number(_ column: Int) -> Double { text(column).flatMap { Double($0) } ?? 0 }
    self.init(title: text(0) ?? "", description: text(1), position: Coordinate(number(2), number(3)))
  }

  var cells: [String?] { [title, description, position.latitude.description, position.longitude.description] }
}

extension Glance {
  init(at rows: [ResultRow]) {
    self.init()
    for row in rows { read(row.title, row.description, at: row.position) }
  }

  init(at hits: [NearbyArticle]) {
    self.init()
    for hit in hits { read(hit.title, hit.description, at: hit.coordinate) }
  }

  @inline(__always)
  private mutating func read(_ title: consuming String, _ description: consuming String?, at position: Coordinate) {
    read(title)
    read(description ?? "")
    read(latitude: position.latitude, longitude: position.longitude)
  }
}
