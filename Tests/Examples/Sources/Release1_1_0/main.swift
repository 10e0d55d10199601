import Fixture
import PlacesDB
import PlacesFormats

/// Waits for the screen to follow the database, for a minute at most.
@MainActor func waitUntil(_ condition: () -> Bool, line: UInt = #line) async throws {
  for _ in 0..<6000 where !condition() { try await Task.sleep(for: .milliseconds(10)) }
  try expect(condition(), line: line)
}

let fixture = try Fixture()
let user = fixture.user
let screen = try PlacesScreen(file: fixture.database)
let following = Task { try await screen.keepListCurrent(around: user) }
try await waitUntil { screen.offersDownload }

try expect(await screen.download(around: user, with: fixture.configuration))
try await waitUntil { !screen.offersDownload }
following.cancel()
_ = await following.result
try await screen.showList(around: user)
try expect(screen.rows.count == 50 && screen.rows[0].title == fixture.bestTitle)
while screen.nextPage != nil { try await screen.showMore() }
try expect(Set(screen.rows.map(\.id)).count == fixture.articleCount)
let pins = try await screen.pins(in: fixture.viewport)
try expect(pins.map { Int(screen.label(for: $0)) ?? 1 }.reduce(0, +) == fixture.articleCount)

let best = try require(await screen.suggestions(for: fixture.bestTitle, in: fixture.sea).first).article
let location = Location(name: fixture.bestTitle, coordinate: best.coordinate)
for pasted in ["https://en.wikipedia.org/wiki/" + fixture.bestTitle, String(fixture.bestTitle.dropLast())] {
  try expect(await screen.destinations(of: pasted).first == location)
}
for isSaved in [true, false, true] {
  try await screen.toggleSaved(best)
  let card = try require(await screen.card(for: best.id))
  try expect(card.text?.hasPrefix(fixture.bestTitle + " is") == true && card.picture != nil)
  try expect(card.isSaved == isSaved && card.credits[0].contains("CC BY-SA"))
}
let export = URL(fileURLWithPath: "saved.gpx")
try await screen.exportSaved(to: export)
try expect(String(contentsOf: export, encoding: .utf8).contains(fixture.bestTitle + " is"))
let sights = try await screen.sights(inside: URL(fileURLWithPath: "borough.geojson"))
try expect(sights.first?.title == "Rijksmuseum")
try expect(Card.preview().article.title == "Rijksmuseum")

try askWhatTheGuideNames(about: best, in: fixture)
try readmeExample(url: fixture.database)
