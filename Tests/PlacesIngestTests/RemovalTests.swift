import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// Freeing an area of a phone's database.
struct RemovalTests {
  let packs: PackRig
  var rig: Rig { packs.publisher }
  var phone: PlacesDatabase { packs.phone }

  init() async throws { packs = try await PackRig() }

  @Test(arguments: 0..<4) func removingAnAreaFreesItUntilItIsFilledAgain(shape: Int) async throws {
    let corners = [SIMD2(4.98, 51.99), SIMD2(5.03, 51.99), SIMD2(5, 52.02)]
    let area = try [
      PackRig.town, .box(BoundingBox(west: 4.98, south: 51.99, east: 5.02, north: 52.01)),
      .corridor(
        along: Route(segments: [[Coordinate(51.99, 4.98), Coordinate(52.01, 5.02)]]), radius: Distance(meters: 900)),
      .inside(Boundary(plane: [[corners]])),
    ][shape]
    let file = try packs.pack(of: PackRig.region, named: "pack.db")
    try packs.install(file)
    let inside = try await phone.answer(PlacesQuery(area, limit: .max)).articles.map(\.article)
    try phone.save(inside[0])
    try phone.importTable(at: rig.scratch.write("title,lat,lon\nOur shop,52,5", to: "own.csv"))
    let before = try phone.summary()
    #expect(
      before.wikis[0].areas.map(\.articleCount) == [301]
        && before.wikis[0].areas[0].byteCount > before.byteCount * 9 / 10)

    let summary = try phone.removeArea(area)
    #expect(summary.articleCount == inside.count - 1 && summary.savedCount == 1 && summary.ownPlaceCount == 1)
    #expect(try summary.freedByteCount > 0 && phone.summary().byteCount == before.byteCount - summary.freedByteCount)
    #expect(
      try phone.summary().wikis[0].withIntroduction == 301 - inside.count && phone.introduction(of: inside[0]) != nil)
    #expect(
      try phone.coverage(of: area) != .full && phone.coverage(of: PackRig.region) == .partial && phone.check() == [])
    for article in inside {
      #expect(try phone.coverage(of: .circle(around: article.coordinate, radius: .zero)) != .full)
    }
    #expect(try phone.coverage(of: .circle(around: Coordinate(51.968, 5), radius: Distance(meters: 500))) == .full)

    if shape.isMultiple(of: 2) { try packs.install(file) } else { try await packs.fetch(area, into: phone) }
    #expect(try phone.coverage(of: PackRig.region) == .full && phone.summary().articleCount == 301)
  }
}
