import Fixture
import PlacesDB

let fixture = try Fixture()
let user = fixture.user
let screen = try PlacesScreen(file: fixture.database)
try expect(screen.list(around: user).offersDownload)

try expect(await screen.download(around: user, with: fixture.configuration))
let list = try screen.list(around: user)
try expect(list.rows.count == 50 && list.rows[0].hasPrefix(fixture.bestTitle + ", ") && !list.offersDownload)
try expect(screen.markers(in: fixture.viewport).map { Int($0.label) ?? 1 }.reduce(0, +) == fixture.articleCount)

let best = try require(screen.suggestions(for: fixture.bestTitle, in: fixture.sea).first)
try expect(screen.destination(of: "https://en.wikipedia.org/wiki/" + fixture.bestTitle).coordinate == best.coordinate)
let card = try screen.card(for: best)
try expect(card.text?.hasPrefix(fixture.bestTitle + " is") == true && card.image != nil && card.link != nil)
try expect(card.credits[0].contains("CC BY-SA"))
for saved in [[best], []] {
  try screen.toggleSaved(best)
  try expect(screen.places.top(9, in: fixture.viewport, filter: Filter(savedOnly: true)).articles == saved)
}

// What the guide names without an example.
try expect(screen.places.nearest(1, to: best.coordinate).articles.map(\.article) == [best])
let route = try Route(segments: [[user, best.coordinate]])
try expect(screen.places.top(1, within: .kilometers(1), of: route).articles.map(\.article) == [best])

try readmeExample(url: fixture.database)
