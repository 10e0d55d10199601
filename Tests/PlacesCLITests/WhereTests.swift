import PlacesTestSupport
import Testing

struct WhereTests {
  private static let shops = "name,lat,lon,Country\nDam,52.37,4.89,mine\nBuoy,55,3,\nLost,,,\n"
  private static let articles = "title,lat,lon\nAachen,50.78,6.08\nMaastricht,50.85,5.69\nWreck,55,3\n"

  let shell: Shell

  init() throws { shell = try Shell() }

  @Test func positionNeedsNoDatabase() throws {
    #expect(try shell.run("where 45.52 -122.68").output == "45.52, -122.68: Oregon, United States (US-OR)\n")
    let found = try shell.run("where 45.52 -122.68 --format json").json
    let values = ["country", "region", "country_name", "region_name"].map { found[$0].string }
    #expect(values == ["US", "US-OR", "United States", "Oregon"])
    #expect(try shell.run("where 55 3 --format json").output.contains(#""country": null, "region": null"#))
    try shell.run("where", status: 2)
    try shell.run("where Paris", status: 1)
  }

  @Test func joinKeepsEveryRowAndColumn() throws {
    let rows = try shell.run("where --feed - --join --format csv", input: Self.shops).output.split(separator: "\r\n")
    #expect(
      rows == [
        "name,lat,lon,country,region,country_name,region_name,row,feed_name,feed_lat,feed_lon,feed_Country",
        "Dam,52.37,4.89,NL,NL-NH,Netherlands,North Holland,1,Dam,52.37,4.89,mine", "Buoy,55,3,,,,,2,Buoy,55,3,",
        ",,,,,,,3,Lost,,,",
      ])
    let features = try shell.run("where --feed - --join --format geojson", input: Self.shops).json["features"]
    #expect(features.elements.map { $0["properties"]["country"].string } == ["NL", nil, nil])
  }

  @Test func articlesHaveTheirCountryAndAreFilteredByIt() throws {
    try shell.run("import -", input: Self.articles)
    #expect(try shell.run("where --feed - --format json", input: "Aachen\n").json["region"].string == "DE-NW")
    let found = try shell.run("near Aachen --radius 50km --country netherlands,BE --format json").json["articles"]
    #expect(found.strings("title") == ["Maastricht"] && found.strings("region") == ["NL-LI"])
    #expect(try shell.run("extract --country DE --output @de.db").errors.contains("Wrote 1 article"))
    #expect(try shell.run("near Aachen --country Narnia", status: 2).errors.contains("'Narnia' is no country"))
  }

  /// Programs that were written for earlier releases know their own column by its name and its place.
  @Test func joinedColumnCalledCountryKeepsItsName() throws {
    try shell.run("import -", input: Self.articles)
    let output = try shell.run("near --feed - --join --sort distance --limit 1 --format csv", input: Self.shops).output
    let rows = output.split(separator: "\r\n")
    #expect(rows[0].hasSuffix(",Country,article_country,region,list,note") && rows[1].hasSuffix(",mine,NL,NL-LI,,"))
  }
}
