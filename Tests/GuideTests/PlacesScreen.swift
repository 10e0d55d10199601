// The code of docs/guide.md and the README. GuideTests runs it, and checks that the pages show it as it is here.
import PlacesDB
import PlacesFormats
import PlacesIngest

struct PlacesScreen {
  let places: PlacesDatabase
  var filter = Filter(excludedTypes: ["country", "adm1st"], languages: ["en"])

  init(file: URL) throws {
    places = try PlacesDatabase(contentsOf: file, access: .readWrite)
  }
}

extension PlacesScreen {
  func markers(in viewport: BoundingBox) throws -> [(at: Coordinate, label: String, zoomsTo: BoundingBox?)] {
    try places.pins(in: viewport, filter: filter).articles.map { pin in
      guard pin.count > 1 else { return (pin.coordinate, pin.title, nil) }
      return (pin.coordinate, "\(pin.count)\(pin.isCountCapped ? "+" : "")", pin.cell)
    }
  }
}

extension PlacesScreen {
  func list(around user: Coordinate) throws -> (rows: [String], offersDownload: Bool) {
    let answer = try places.top(50, within: .kilometers(10), of: user, filter: filter)
    return (answer.articles.map { "\($0.title), \($0.distance)" }, answer.coverage != .full)
  }
}

extension PlacesScreen {
  func suggestions(for typed: String, in viewport: BoundingBox) throws -> [Article] {
    var matching = filter
    matching.text = typed
    let onScreen = try places.top(10, in: viewport, filter: matching).articles
    return onScreen.isEmpty ? try places.search(typed, limit: 10, filter: filter).articles : onScreen
  }

  func destination(of pasted: String) throws -> Location {
    try places.resolve(Place(parsing: pasted))
  }
}

extension PlacesScreen {
  func card(for article: Article) throws -> (text: String?, image: Data?, credits: [String], link: URL?) {
    let picture = try places.picture(of: article)
    let credits = [article.wiki.attribution, picture?.author, picture?.licence].compactMap { $0 }
    return (try places.introduction(of: article) ?? article.description, picture?.data, credits, article.url)
  }

  func toggleSaved(_ article: Article) throws {
    if try !places.save(article) { try places.unsave(article) }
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

func readmeExample(url: URL, print: (String, Distance) -> Void) throws -> Coverage {
  let places = try PlacesDatabase(contentsOf: url)
  let center = try Coordinate(latitude: 52.35, longitude: 4.83)
  let answer = try places.top(50, within: .kilometers(10), of: center)
  for hit in answer.articles { print(hit.title, hit.distance) }
  return answer.coverage
}
