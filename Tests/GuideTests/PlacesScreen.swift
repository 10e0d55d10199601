// The code of docs/guide.md and the README. GuideTests runs it, and checks that the pages show it as it is here.
import PlacesDB
import PlacesFormats
import PlacesIngest
import PlacesModel

@MainActor
final class PlacesScreen {
  let model: PlacesScreenModel

  init(file: URL, bundledPack: URL, downloader: (any AreaDownloader)?) async throws {
    model = PlacesScreenModel(places: try await .open(file, access: .readWrite), downloader: downloader)
    model.filter = .sights
    model.installPack(at: bundledPack)
  }

  func appeared() async { await model.followChanges() }
  func mapMoved(to viewport: BoundingBox) { model.viewport = viewport }
  func scrolledToEnd() { model.showMore() }
  func typed(_ text: String) { model.searchText = text }
  func tapped(_ suggestion: Suggestion) { model.choose(suggestion) }
  func tapped(_ row: ArticleHit) { model.selection = row.id }
  func tappedBookmark(on card: PlaceCard) { model.toggleSaved(card.article) }
  func wrote(_ note: String, on card: PlaceCard) { model.save(card.article, to: card.entries.first?.list, note: note) }
  func opened(_ link: URL) { model.open(link) }

  func tappedDownload() {
    if model.progress == nil { model.download() } else { model.cancelDownload() }
  }
}

func sights(around user: Coordinate, in places: PlacesDatabase) async throws -> Answer<NearbyArticle> {
  try await places.async.top(50, within: Distance(kilometers: 10), of: user, filter: .sights)
}

func churches(along route: Route, in places: PlacesDatabase) async throws -> [ArticleHit] {
  let corridor = Area.corridor(along: route, radius: Distance(meters: 500))
  let query = PlacesQuery(corridor, order: .route, filter: Filter(text: "church", kinds: [.worship]))
  return try await places.answer(query).articles
}

func planTrip(to sights: [Article], from hotel: Location, in places: PlacesDatabase) async throws -> [SavedArticle] {
  try await places.perform { places in
    for sight in sights { try places.save(sight, to: "Rome") }
    try places.savePlace(hotel, to: "Rome", note: "Check in after 3")
    if let last = try places.savedArticles(on: "Rome").last { try places.move(last.id, to: 0) }
    return try places.savedArticles(on: "Rome")
  }
}

func export(list: String, of places: PlacesDatabase, to file: URL) async throws {
  try await places.perform { places in
    let writer = try ReportWriter(.gpx.includingText(), to: file)
    try writer.write(answerTo: PlacesQuery(limit: .max, filter: Filter(lists: [list])), in: places)
    try writer.finish()
  }
}

func fetchTextOfSaved(in places: PlacesDatabase, with configuration: Ingester.Configuration) async throws -> Bool {
  try await Ingester(database: places, configuration: configuration).ingest(.saved()).shortfalls.isEmpty
}

func sights(inside file: URL, in places: PlacesDatabase) async throws -> [ArticleHit] {
  let district = try await places.perform { _ in try Boundary(contentsOf: file) }
  return try await places.answer(PlacesQuery(.inside(district), filter: .sights)).articles
}

func sights(inCountryOf user: Coordinate, in places: PlacesDatabase) async throws -> [ArticleHit] {
  guard let country = Whereabouts(of: user).country else { return [] }
  return try await places.answer(PlacesQuery(filter: Filter(kinds: ArticleKind.sights, countries: [country]))).articles
}

func previewCard() throws -> PlaceCard {
  let position = try Coordinate(latitude: 52.36, longitude: 4.885)
  return PlaceCard(article: Article(title: "Rijksmuseum", coordinate: position, description: "Art museum"))
}

@MainActor
func readmeExample(url: URL, print: (String, Distance) -> Void) async throws -> Coverage {
  let places = try await PlacesDatabase.open(url)
  let center = try Coordinate(latitude: 52.35, longitude: 4.83)
  let answer = try await places.async.top(50, within: Distance(kilometers: 10), of: center, filter: .sights)
  for hit in answer.articles { print(hit.title, hit.distance) }
  return answer.coverage
}
