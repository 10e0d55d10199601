import Foundation
import PlacesCommon
import PlacesDB
import PlacesTestSupport
import Testing

/// What an analyst asks of the command: numbers in place of lists, and only some columns.
struct CountAndFieldTests {
  let shell: Shell

  init() throws {
    shell = try Shell()
    let table = """
      page_id,title,lat,lon,kind,links,wikidata
      1,=Old Mill,52,5,building,90,Q11
      2,Town Museum,52.003,5,museum,60,Q22
      3,Far Museum,52.015,5,museum,30,Q33
      4,Zzz,52.016,5,,10,
      5,Q22,10,10,,1,Q55
      """
    try shell.run("import -", input: table)
    try shell.scratch.write("name,lat,lon,count_500m\nShop,52,5,007\nLost,,,1\nSea,0.5,0.5,2\n", to: "shops.csv")
  }

  private func lines(_ command: String) throws -> [String] {
    try shell.run(command).output.split(whereSeparator: \.isNewline).map(String.init)
  }

  @Test func severalRadiiAreCountedInAllAndByKind() throws {
    let counts = try shell.run("near 52 5 --count --radius 2km,500m --by kind --format json").json.counts
    let expected = """
      [{"radius_m": 2000, "count": 4, "kinds": {"museum": 2, "building": 1, "none": 1}},
       {"radius_m": 500, "count": 2, "kinds": {"museum": 1, "building": 1}}]
      """
    #expect(counts == JSONValue(parsing: expected))
    let plain = try shell.run("near 52 5 --count --match museum --format json").json.counts
    #expect(plain == JSONValue(parsing: #"[{"radius_m": 10000, "count": 2}]"#))
    let table = try lines("near 52 5 --count --radius 500m,2km --by kind --sights").dropFirst()
    #expect(
      table.map(\.words) == ["Kind Within 500m Within 2km", "museum 1 2", "building 1 1", "all 2 3"].map(\.words))
  }

  @Test(arguments: ["1,5km,500m", "1,5km;500m", "1500m,0,5km,1.5km"])
  func onlyACommaAfterAUnitEndsARadius(radii: String) throws {
    let header = try lines("near 52 5 --count --format csv --radius " + radii)[0]
    #expect(header.hasSuffix("coverage,count_1500m,count_500m"))
  }

  @Test func aRadiusIsNamedInAUnitThatMakesItWhole() throws {
    let header = try lines("near 52 5 --count --radius 1mi,800ft,1.5km,0.5m --format csv")[0]
    #expect(header.hasSuffix("count_1mi,count_800ft,count_1500m,count_0.5m"))
  }

  @Test func aJoinHasARowOfCountsForEveryEntry() throws {
    let command = "near --feed @shops.csv --join --count --radius 500m,2km --by kind --kind museum "
    #expect(
      try lines(command + "--format csv") == [
        "origin,origin_row,origin_lat,origin_lon,coverage,count_500m,museum_500m,count_2km,museum_2km,name,lat,lon,feed_count_500m",
        "Shop,1,52,5,unknown,1,1,2,2,Shop,52,5,007", ",2,,,unknown,,,,,Lost,,,1",
        "Sea,3,0.5,0.5,unknown,0,0,0,0,Sea,0.5,0.5,2",
      ])
    let features = try shell.run(command + "--format geojson").json.features.elements
    #expect(features.map(\.properties.count_2km.int) == [2, nil, 0] && features[0].geometry.coordinates[1].int == 52)
    #expect(try lines(command + "--format json").map { JSONValue(parsing: $0).counts[1].count.int } == [2, nil, 0])
  }

  @Test func boxesAndPolygonsAreCounted() throws {
    #expect(try lines("view 4,51,6,52.01 --count --format csv").last == ",,,,unknown,2")
    try shell.scratch.write("POLYGON ((4 52.01, 6 52.01, 5 53, 4 52.01))", to: "north.wkt")
    #expect(try shell.run("within @north.wkt --count --sights --format json").json.counts[0].count.int == 1)
  }

  @Test func fieldsChooseTheColumnsAndKeysInTheirOrder() throws {
    let command = "near 52 5 --limit 2 --fields wikidata,title,distance_m "
    #expect(
      try lines(command + "--format csv") == ["wikidata,title,distance_m", "Q11,'=Old Mill,0", "Q22,Town Museum,333.6"])
    let first = #"{"wikidata": "Q11", "title": "=Old Mill", "distance_m": 0}"#
    #expect(try shell.run(command + "--format json").output.contains(#""articles": [\#(first), "#))
    #expect(try shell.run(command + "--format geojson").json.features[0].properties == JSONValue(parsing: first))
    #expect(try lines(command)[1...2].map(\.words) == ["wikidata title distance_m", "Q11 =Old Mill 0"].map(\.words))
    let score = try shell.run("show Zzz --fields score --format json").json.articles[0].score.double
    // Ten links give 10 · sat(10, 30, 0.7).
    #expect(score.map { Int($0 * 1000) } == 3166)
    #expect(try lines("near 52.016 5 --radius 1m --fields wikidata --format csv") == ["wikidata", "\"\""])
    let joined = try lines("near --feed @shops.csv --join --limit 1 --fields page_id,lat --format csv")
    #expect(joined.prefix(3) == ["page_id,lat,name,feed_lat,lon,count_500m", "1,52,Shop,52,5,007", ",,Lost,,,1"])
  }

  @Test func everyKeyOfJSONCanBeChosenAndKeepsItsValue() throws {
    let whole = try shell.run("near 52 5 --with-text --format json").json.articles
    let names = whole[0].members.keys.joined(separator: ",")
    #expect(try shell.run("near 52 5 --fields \(names) --format json").json.articles == whole)
  }

  @Test func listsTakeFieldsToo() throws {
    try shell.run("saved add Zzz --note Early")
    let articles = try shell.run("saved --fields note,title --format json").json.articles
    #expect(articles == JSONValue(parsing: #"[{"note": "Early", "title": "Zzz"}]"#))
    #expect(try lines("saved --fields note,title --format csv") == ["note,title", "Early,Zzz"])
  }

  @Test(arguments: ["--fields title,score", "--count"])
  func aGeoPackageHasOnlyItsColumnsAndStillItsIndex(options: String) throws {
    try shell.run("near 52 5 --radius 500m \(options) --output @out.gpkg")
    let file = try Connection(path: shell.scratch["out.gpkg"].path, creating: false)
    let names = try file.rows("SELECT name FROM pragma_table_info('articles')") { $0.text(0) ?? "" }
    #expect(names.suffix(2) == (options == "--count" ? ["coverage", "count_500m"] : ["title", "score"]))
    #expect(try file.integer("SELECT 1 FROM rtree_articles_geom, gpkg_contents WHERE miny = 52 AND min_x = 5") == 1)
  }

  @Test func showTakesAWikidataID() throws {
    for (typed, title) in [("Q33", "Far Museum"), ("https://www.wikidata.org/wiki/Q11", "=Old Mill"), ("Q22", "Q22")] {
      #expect(try shell.answer("show " + typed).articles.map(\.title) == [title])
    }
    #expect(try shell.run("show Q99", status: 1).errors.contains("no article here has the Wikidata id Q99"))
  }

  @Test(arguments: [
    ("--radius 1km,2km", "only counts take several"), ("--by kind", "only for counts"),
    ("--count --limit 3", "not for counts"), ("--count --format gpx", "no place for counts"),
    ("--fields title --format kml", "no place for fields"), ("--fields titel", "did you mean title"),
    ("--count --radius 1km,2", "no unit"),
    ("--count --radius " + (1...21).map { "\($0)km" }.joined(separator: ","), "at most 20"),
  ])
  func whatCannotBeMeantIsRefused(options: String, cause: String) throws {
    #expect(try shell.run("near 52 5 " + options, status: 2).errors.contains(cause))
  }

  @Test func theServerAnswersAPostedFeedAsTheCommandDoes() throws {
    let server = try RunningServer(in: shell)
    let feed = try String(contentsOf: shell.scratch["shops.csv"], encoding: .utf8)
    for (query, options) in [
      ("join=1&count=1&radius=500m,2km&by=kind&format=csv", "--join --count --radius 500m,2km --by kind --format csv"),
      ("limit=2&fields=title,score", "--limit 2 --fields title,score --format json"),
    ] {
      let response = try server.client.send("POST", "/v1/near?" + query, body: feed)
      #expect(try response.text == shell.run("near --feed @shops.csv " + options).output)
    }
  }
}
