import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct JoinTests {
  private static let near = "near --feed - --join --limit 1 --sort distance --radius 5km"
  private static let shops = """
    id;Title;lat;lon;note;feed_lat;;id
    007;"Café ""Øl"" ";52,35;4,830;"two
    lines";-1,5;=1+1;1e3
    008;Far;1;-1;;;;
    #09;Lost;;;;;;

    """

  let shell: Shell

  init() throws {
    shell = try Shell()
    try shell.run("import -", input: "title,lat,lon\nTower,52.35,4.83\n")
  }

  @Test func csvCarriesEveryColumnAsTypedAndKeepsEveryRow() throws {
    let outcome = try shell.run(Self.near + " --format csv", input: Self.shops)
    let rows = outcome.output.components(separatedBy: "\r\n")
    #expect(
      rows[0].hasSuffix(
        ",kind,saved,origin_row,origin_lat,origin_lon,id,feed_Title,feed_lat_2,feed_lon,note,feed_lat,column_7,id_2,country,region"
          + ",list,article_note"
      ))
    #expect(rows[1].hasPrefix("1,Tower,52.35,4.83,0,"))
    #expect(
      rows[1].hasSuffix(
        #",false,1,52.35,4.83,007,"Café ""Øl"" ","52,35","4,830","two\#nlines","-1,5",'=1+1,1e3,NL,NL-NH,,"#))
    #expect(
      rows[2...] == [
        ",,,,,,,,,,,,,,Far,unknown,,,,2,1,-1,008,Far,1,-1,,,,,,,,", ",,,,,,,,,,,,,,,unknown,,,,3,,,#09,Lost,,,,,,,,,,",
        "",
      ])
    #expect(outcome.errors.contains("line 5: skipped 'Lost'"))
  }

  @Test func withoutAJoinCSVHasTheOriginsRowAndPosition() throws {
    let rows = try shell.run("near --feed - --format csv", input: "lat,lon\n1,1\nbad,1\n52.351,4.83\n").output
    #expect(
      rows.split(separator: "\r\n").map { $0.split(separator: ",", omittingEmptySubsequences: false).suffix(7) } == [
        ["origin_row", "origin_lat", "origin_lon", "country", "region", "list", "note"],
        ["3", "52.351", "4.83", "NL", "NL-NH", "", ""],
      ])
  }

  @Test func propertiesKeepTheirOrderTypesAndDigits() throws {
    let feed = """
      {"features": [
      {"id": 7, "geometry": {"type": "Point", "coordinates": [4.83, 52.35]},
       "properties": {"z": 1.50, "name": "A,\\u00e9\\"", "big": 12345678901234567890, "tags": {"a":
      [1, null,]}}},
      {"geometry": {"type": "LineString", "coordinates": [[1, 1], [2, 2]]}, "properties": {"late": true, "z": null}}]}
      """
    let first =
      #""z": 1.50, "name": "A,é\"", "big": 12345678901234567890, "tags": {"a": [1, null]}, "id": 7, "late": null}"#
    let lines = try shell.run(Self.near + " --format json", input: feed).output.split(separator: "\n")
    #expect(lines.count == 2 && lines[0].contains(#""row": 1, "properties": {"# + first))
    let geoJSON = try shell.run(Self.near + " --format geojson", input: feed)
    #expect(geoJSON.output.contains(first.replacing("\"name\"", with: "\"feed_name\"")))
    let last = geoJSON.json.features[1]
    #expect(last.geometry == .null && last.properties.late == .flag(true) && last.properties.origin_row.int == 2)
  }

  @Test(arguments: [
    "<kml><Placemark><name>A</name><ExtendedData><Data name='code'><value>007</value></Data></ExtendedData>"
      + "<Point><coordinates>4.83,52.35</coordinates></Point></Placemark></kml>",
    "<gpx><wpt lat='52.35' lon='4.83'><name>A</name><extensions><x:code>007</x:code></extensions></wpt></gpx>",
  ])
  func xmlHasColumnsToo(feed: String) throws {
    let origin = try shell.run(Self.near + " --format json", input: feed).json.origin
    #expect(origin.properties == .object(["name": .text("A"), "code": .text("007")]))
  }

  @Test(arguments: ["table", "gpx", "kml", "html", "gpkg"]) func otherFormatsCarryThemToo(format: String) throws {
    try shell.run(Self.near + " --output @out --format " + format, input: Self.shops)
    let text = try String(decoding: Data(contentsOf: shell.scratch["out"]), as: UTF8.self)
    #expect(text.contains("007") && text.contains("008") && text.contains("Tower"))
  }

  @Test func noNameOfOursIsUsedTwice() throws {
    let command = Self.near + " --with-text --format geojson"
    let ours = try shell.run(command, input: "y,x\n52.35,4.83").json.features[0].properties.members.keys.filter {
      $0.count > 1
    }
    let feed =
      ours.joined(separator: ",") + "\n"
      + ours.map { ["lat": "52.35", "lon": "4.83"][$0] ?? "" }.joined(separator: ",")
    let joined = try shell.run(command, input: feed).json.features[0].properties.members
    #expect(ours.count > 25 && ours.allSatisfy { joined["feed_" + $0] != nil || joined["article_" + $0] != nil })
  }

  @Test func longJoinKeepsItsOrder() throws {
    let feed = (1...900).map { "\($0),\(["52.35", "1", "bad"][$0 % 3]),4.83\n" }.joined()
    let rows = try shell.run(Self.near + " --columns code,lat,lon --format csv", input: feed).output.split(
      separator: "\r\n")
    let codes = rows.dropFirst().map { $0.split(separator: ",", omittingEmptySubsequences: false).dropLast(6).last }
    #expect(codes.map { Int($0 ?? "") } == Array(1...900))
    #expect(rows.count { $0.hasPrefix("1,Tower") } == 300)
  }

  @Test func noRepeatedOptionIsDroppedSilently() throws {
    #expect(try shell.answer("near Tower --match tow --match wer").articles.count == 1)
    #expect(try shell.answer("near Tower --match bridge --match tower").articles.isEmpty)
    #expect(try shell.run("near Tower --radius 1km --radius 2km").errors.contains("--radius is given again"))
  }
}
