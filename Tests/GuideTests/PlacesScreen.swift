// The code of docs/guide.md and the README. GuideTests runs it, and checks that the pages show it as it is here.
import PlacesDB
import PlacesFormats
import PlacesIngest

@MainActor
final class PlacesScreen {
  nonisolated static let radius = Distance(kilometers: 10)

  let places: PlacesDatabase
  var filter = Filter(excludedTypes: ["country", "adm1st"], languages: ["en"])
  var rows: [ArticleHit] = []
  var offersDownload = false
  var nextPage: PlacesQuery?

  init(file: URL) throws {
    places = try PlacesDatabase(contentsOf: file, access: .readWrite)
  }
}

extension PlacesScreen {
  func showList(around user: Coordinate) async throws {
    let query = PlacesQuery(.circle(around: user, radius: Self.radius), order: .top, limit: 50, filter: filter)
    let answer = try await places.answer(query)
    rows = answer.articles
    offersDownload = answer.coverage != .full
    nextPage = answer.articles.count == query.limit ? query.nextPage : nil
  }

  func showMore() async throws {
    guard let query = nextPage else { return }
    let answer = try await places.answer(query)
    // The list may have moved on meanwhile.
    guard query == nextPage else { return }
    rows += answer.articles
    nextPage = answer.articles.count == query.limit ? query.nextPage : nil
  }
}

extension PlacesScreen {
  func keepListCurrent(around user: Coordinate) async throws {
    let changes = places.changes()
    try await showList(around: user)
    for try await _ in changes { try await showList(around: user) }
  }
}

extension PlacesScreen {
  func pins(in viewport: BoundingBox) async throws -> [Pin] {
    try await places.perform { [filter] in try $0.pins(in: viewport, filter: filter).articles }
  }

  func label(for pin: Pin) -> String {
    pin.count == 1 ? pin.title : "\(pin.count)\(pin.isCountCapped ? "+" : "")"
  }
}

extension PlacesScreen {
  func suggestions(for typed: String, in viewport: BoundingBox) async throws -> [ArticleHit] {
    var query = PlacesQuery(.box(viewport), subject: .matches(typed), limit: 10, filter: filter)
    let onScreen = try await places.answer(query).articles
    guard onScreen.isEmpty else { return onScreen }
    query.area = .world
    return try await places.answer(query).articles
  }

  func destinations(of pasted: String) async throws -> [Location] {
    do {
      return [try await places.perform { try $0.resolve(Place(parsing: pasted)) }]
    } catch let error as PlacesError where !error.candidates.isEmpty {
      return error.candidates.map { Location(name: $0.name, coordinate: $0.coordinate) }
    }
  }
}

struct Card: Sendable {
  let article: Article
  var text: String?
  var picture: Picture?
  var isSaved = false

  var credits: [String] { [article.wiki.attribution, picture?.author, picture?.licence].compactMap { $0 } }
}

extension PlacesScreen {
  func card(for id: Article.ID) async throws -> Card? {
    try await places.perform { places in
      guard let article = try places.article(id: id) else { return nil }
      return Card(
        article: article, text: try places.introduction(of: article) ?? article.description,
        picture: try places.picture(of: article), isSaved: try places.isSaved(article))
    }
  }

  func toggleSaved(_ article: Article) async throws {
    try await places.perform { places in
      if try !places.save(article) { try places.unsave(article) }
    }
  }
}

extension PlacesScreen {
  func download(around user: Coordinate, with configuration: Ingester.Configuration) async throws -> Bool {
    var request = IngestRequest.place(Location(coordinate: user))
    request.introductions = 200
    request.pictures = 50
    let summary = try await Ingester(database: places, configuration: configuration).ingest(request)
    return summary.shortfalls.isEmpty
  }
}

extension PlacesScreen {
  func sights(inside file: URL) async throws -> [ArticleHit] {
    let district = try await places.perform { _ in try Boundary(contentsOf: file) }
    return try await places.answer(PlacesQuery(.inside(district), filter: .sights)).articles
  }
}

extension PlacesScreen {
  func sights(inCountryOf user: Coordinate) async throws -> [ArticleHit] {
    guard let country = Whereabouts(of: user).country else { return [] }
    var filter = Filter.sights
    filter.countries = [country]
    return try await places.answer(PlacesQuery(filter: filter)).articles
  }
}

extension PlacesScreen {
  func exportSaved(to file: URL) async throws {
    try await places.perform { places in
      let writer = try ReportWriter(.gpx.includingText(), to: file)
      try writer.write(answerTo: PlacesQuery(limit: .max, filter: Filter(savedOnly: true)), in: places)
      try writer.finish()
    }
  }
}

extension Card {
  static func preview() throws -> Card {
    let position = try Coordinate(latitude: 52.36, longitude: 4.885)
    return Card(article: Article(title: "Rijksmuseum", coordinate: position, description: "Art museum"), isSaved: true)
  }
}

func readmeExample(url: URL, print: (String, Distance) -> Void) throws -> Coverage {
  let places = try PlacesDatabase(contentsOf: url)
  let center = try Coordinate(latitude: 52.35, longitude: 4.83)
  let answer = try places.top(50, within: .kilometers(10), of: center)
  for hit in answer.articles { print(hit.title, hit.distance) }
  return answer.coverage
}
