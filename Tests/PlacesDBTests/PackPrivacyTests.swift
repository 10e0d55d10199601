import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// A pack holds nothing of the user's, and its coverage never claims too much.
struct PackPrivacyTests {
  private static let home = Coordinate(52.012345, 5.023456)
  private static let commute = Synthetic.track(from: Coordinate(52.06789, 4.912345), meters: 40_000, pointCount: 40)

  let scratch = Scratch()
  let places: PlacesDatabase
  let route: Route

  init() throws {
    var records = Synthetic.articles(300, around: Self.home, within: 15_000)
    for index in records.indices { records[index].fetchedAt = Timestamp(milliseconds: 1) }
    route = try Route(segments: [Self.commute])
    places = try scratch.database()
    try places.pack(records)
    try places.cover([
      .circle(around: Self.home, radius: Distance(kilometers: 5)),
      .corridor(along: route, radius: Distance(kilometers: 2)),
    ])
    try places.addLocation(Location(name: "Home", coordinate: Self.home))
    try places.removeLocation(at: Self.home)
  }

  private func pack(of area: Area, top: Int? = nil) throws -> PlacesDatabase {
    try places.writePack(of: area, top: top, to: scratch["pack.db"])
    return try PlacesDatabase(contentsOf: scratch["pack.db"])
  }

  /// SQLite's own numbers are big-endian, and those of a stored route little-endian.
  private func holdsBytes(of points: [Coordinate], in file: URL) throws -> Bool {
    let bytes = try Data(contentsOf: file)
    let patterns = points.flatMap { [$0.latitude.bitPattern, $0.longitude.bitPattern] }
    return patterns.flatMap { [$0, $0.byteSwapped] }.contains { pattern in
      withUnsafeBytes(of: pattern) { bytes.range(of: Data($0)) != nil }
    }
  }

  @Test(arguments: ["nearby", "around home", "inside home", "along the route", "world", "box"])
  func packHasNoPointOfTheUsersAndClaimsNoMore(cut: String) throws {
    let area: Area =
      switch cut {
      case "nearby": .circle(around: Coordinate(52.03, 5.04), radius: Distance(kilometers: 9))
      case "around home": .circle(around: Self.home, radius: Distance(kilometers: 5))
      case "inside home": .circle(around: Self.home, radius: Distance(kilometers: 3))
      case "along the route": .corridor(along: route, radius: Distance(kilometers: 2))
      case "box": .box(try BoundingBox(west: 4.95, south: 51.95, east: 5.1, north: 52.1))
      default: .world
      }
    let pack = try pack(of: area)
    #expect(try holdsBytes(of: [Self.home], in: places.url) && holdsBytes(of: Self.commute, in: places.url))
    #expect(try !holdsBytes(of: [Self.home] + Self.commute, in: pack.url) && pack.check().isEmpty)
    #expect(
      try pack.answer(PlacesQuery(area, limit: .max)).articles == places.answer(PlacesQuery(area, limit: .max)).articles
    )

    var random = SeededRandom(seed: 3)
    var fullCount = 0
    for _ in 0..<300 {
      let point = random.point(near: Self.home, within: 10_000)
      let spot = Area.circle(around: point, radius: Distance(meters: 200))
      let surroundings = Area.circle(around: point, radius: Distance(meters: 1500))
      guard try pack.coverage(of: spot) == .full else {
        #expect(try !area.encloses(spot) || places.coverage(of: surroundings) != .full)
        continue
      }
      fullCount += 1
      #expect(try places.coverage(of: spot) == .full)
      #expect(
        try pack.answer(PlacesQuery(spot, limit: .max)).articles
          == places.answer(PlacesQuery(spot, limit: .max)).articles)
    }
    #expect(fullCount > 10)
  }

  @Test func packAlongARouteHasJustItsArticlesAndIsFullThere() throws {
    try places.cover([.world])
    let area = Area.corridor(along: route, radius: Distance(kilometers: 2))
    let pack = try pack(of: area)
    let along = try places.answer(PlacesQuery(area, limit: .max))
    #expect(try along.coverage == .full && pack.answer(PlacesQuery(area, limit: .max)) == along)
    #expect(try pack.summary().articleCount == along.articles.count && !holdsBytes(of: Self.commute, in: pack.url))
    for lacking in try places.allArticles() where !area.contains(lacking.coordinate) {
      #expect(try pack.coverage(of: .circle(around: lacking.coordinate, radius: .zero)) != .full)
    }
  }

  @Test func cellsCrossLongitude180AndReachThePole() throws {
    let centers = [Coordinate(-16.8, 179.99), Coordinate(-70, -179.95)]
    try places.cover(centers.map { .circle(around: $0, radius: Distance(kilometers: 4)) })
    try places.cover([.box(try BoundingBox(west: -180, south: 89.95, east: 180, north: 90))])
    let pack = try pack(of: .world)
    for center in centers + [Coordinate(90, 0)] {
      #expect(try pack.coverage(of: .circle(around: center, radius: Distance(meters: 2500))) == .full)
    }
  }

  @Test(arguments: [nil, 20]) func ownPlacesAreLeftOut(top: Int?) throws {
    var own = [
      ArticleRecord(pageID: nil, title: "Grandmother", coordinate: Coordinate(40.123456, 3.654321)),
      ArticleRecord(pageID: 9000, title: "Our shop", coordinate: Coordinate(52.011111, 5.022222)),
    ]
    for index in own.indices { own[index].links = 1_000_000 }
    try scratch.database(own)
    try scratch.database([own[0]], language: "secrets")
    let pack = try pack(of: .world, top: top)
    #expect(try pack.summary().articleCount == top ?? 300 && pack.wikis().map(\.name) == ["en"])
    #expect(try !holdsBytes(of: own.map(\.coordinate), in: pack.url))
  }

  @Test func tableThatIsAllThereIsCanBePacked() throws {
    let stops = (0..<3).map { (index: Int) in
      ArticleRecord(pageID: nil, title: "Stop", coordinate: Coordinate(Double(index), 0))
    }
    #expect(try scratch.database(stops, named: "table.db").writePack(to: scratch["pack.db"]) == 3)
    let longer = stops + [ArticleRecord(pageID: nil, title: "Depot", coordinate: Coordinate(9, 9))]
    #expect(try scratch.database(longer, named: "table.db").writePack(to: scratch["pack.db"]) == 4)
  }

  @Test(arguments: ["title,lat,lon\nMill,1,1", "page_id,title,lat,lon\n1,Mill,1,1"], [false, true])
  func severalOwnTablesArePackedOnlyIfAskedFor(table: String, isHomeFirst: Bool) throws {
    let source = try scratch.database(named: "tables.db")
    let tables = [table, "page_id,title,lat,lon\n2,Home,52,5"]
    for text in isHomeFirst ? tables.reversed() : tables {
      try source.importTable(at: scratch.write(text, to: "own.csv"))
    }
    #expect(failure { try source.writePack(to: scratch["pack.db"]) }?.reason.contains("your own") == true)
    #expect(!FileManager.default.fileExists(atPath: scratch["pack.db"].path))
    #expect(try source.writePack(includingOwnPlaces: true, to: scratch["pack.db"]) == 2)
  }

  @Test func tableIsNoStandInForAnIngestThatBroughtNothing() throws {
    let source = try scratch.database(named: "tables.db")
    try source.importTable(at: scratch.write("title,lat,lon\nHome,52,5", to: "own.csv"))
    try source.write { _ = try $0.remember(Job(wikiName: "en", area: .world, name: nil)) }
    #expect(failure { try source.writePack(to: scratch["pack.db"]) }?.reason.contains("your own") == true)
  }

  @Test func ownKindAndNumbersOfAnArticleStayOut() throws {
    let article = try #require(try places.allArticles().first)
    let table = """
      title,lat,lon,kind,links,popularity,dim,wikidata
      "\(article.title)",\(article.coordinate.latitude),\(article.coordinate.longitude),person,7654321,0.5,1234,Q42
      """
    let notices = try places.importTable(at: scratch.write(table, to: "own.csv")).notices
    #expect(try places.article(id: article.id)?.kind == .person && notices.contains { $0.contains("kept the wiki's") })
    let packed = try #require(try pack(of: .world).article(id: article.id))
    #expect(packed.record == article.record && packed.kind == article.kind)
  }

  @Test func tableInAnotherWikiStaysOutBesideFetchedArticles() throws {
    let table = "page_id,title,lat,lon,length\n1,Our cabin,60.5,8.5,12"
    try places.importTable(at: scratch.write(table, to: "own.csv"), language: "cabins")
    let pack = try pack(of: .world)
    #expect(try pack.summary().articleCount == 300 && pack.wikis().map(\.name) == ["en"])
  }

  @Test func foldersArePrivateAndAReplacedPackKeepsItsMode() throws {
    func mode(of url: URL) throws -> Int? {
      try FileManager.default.attributesOfItem(atPath: url.path)[.posixPermissions] as? Int
    }
    try scratch.database(named: "new/inner/places.db")
    #expect(try mode(of: scratch["new"]) == 0o700 && mode(of: scratch["new/inner"]) == 0o700)
    let file = try pack(of: .world, top: 1).url
    for kept in [0o600, 0o444] {
      try FileManager.default.setAttributes([.posixPermissions: kept], ofItemAtPath: file.path)
      #expect(try mode(of: pack(of: .world, top: 2).url) == kept)
    }
  }

  /// A column such as `length` makes a table look like a copy of the wiki's data.
  @Test(arguments: [(false, "grade"), (false, "length"), (true, "grade"), (true, "length"), (true, "links")])
  func ownTableStaysOutWhereverItsRowsLie(isFetched: Bool, column: String) throws {
    let source = isFetched ? places : try scratch.database(Synthetic.articles(300), named: "imported.db")
    let article = try #require(try source.allArticles().first)
    let table = """
      \(column),page_id,title,lat,lon,description
      7,900001,Zzyzx shop,-30.5,20.5,Quokka under the mat
      7,\(article.pageID ?? 0),"\(article.title)",\(article.coordinate.latitude),\(article.coordinate.longitude),Wombat met here
      """
    try source.importTable(at: scratch.write(table, to: "own.csv"))
    func secrets(includingOwnPlaces: Bool) throws -> [String] {
      try source.writePack(includingOwnPlaces: includingOwnPlaces, to: scratch["pack.db"])
      let text = String(decoding: try Data(contentsOf: scratch["pack.db"]), as: UTF8.self).lowercased()
      return ["zzyzx", "quokka", "wombat"].filter(text.contains)
    }
    #expect(try secrets(includingOwnPlaces: true).count == 3)
    #expect(try secrets(includingOwnPlaces: false) == [])
    let pack = try PlacesDatabase(contentsOf: scratch["pack.db"])
    #expect(try pack.summary().articleCount == 300 && pack.article(id: article.id)?.title == article.title)
    #expect(try source.check() == [] && pack.check() == [])
  }
}
