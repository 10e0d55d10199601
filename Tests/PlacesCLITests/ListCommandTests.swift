import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct ListCommandTests {
  private static let table = """
    page_id,title,lat,lon,links
    1,Colosseum,41.8902,12.4922,900
    2,Trevi Fountain,41.9009,12.4833,800
    3,Pantheon,41.8986,12.4769,700
    4,Trevi,42.877,12.747,5
    """

  let shell: Shell

  init() throws {
    shell = try Shell()
    try shell.run("import -", input: Self.table)
  }

  private func entries(_ options: String = "") throws -> [String] {
    try shell.run("saved --format json \(options)").json.articles.elements.map { entry in
      [entry.list, entry.title, entry.note].compactMap(\.string).joined(separator: "|")
    }
  }

  @Test func listsAreFilledOrderedAndEmptied() throws {
    try shell.output(
      ofScript: """
        placesdb saved add Trevi Fountain
        placesdb saved add Colosseum Pantheon "Trevi Fountain" --list Rome
        placesdb saved add 41.9 12.48 --name "Our hotel" --list Rome --note "Room 4"
        placesdb saved add Pantheon --note "At noon"
        placesdb saved move our hotel --to 1
        """)
    #expect(
      try entries() == [
        "Saved|Trevi Fountain", "Rome|Our hotel|Room 4", "Rome|Colosseum", "Rome|Pantheon|At noon",
        "Rome|Trevi Fountain",
      ])
    #expect(
      try shell.answer("near our hotel --list Rome --sort distance --limit 2").articles.map(\.title) == [
        "Our hotel", "Trevi Fountain",
      ])
    #expect(try shell.run("saved remove Trevi Fountain", status: 1).errors.contains("--list"))
    #expect(try shell.run("saved add Colosseum Nowhere --list Half", status: 1).errors.contains("Nowhere"))
    #expect(try shell.run("near Colosseum --list Half", status: 1).errors.contains("Saved; Rome"))
    try shell.run("saved remove Trevi Fountain --list rome")
    try shell.run("lists rename Rome --name Roma")
    #expect(
      try shell.run("lists remove Roma", status: 1).errors.contains("--force") && entries("--list Roma").count == 3)
    try shell.run("lists remove Roma --force")
    #expect(
      try entries() == ["Saved|Trevi Fountain"]
        && shell.run("lists --format json").json.lists.strings("name") == ["Saved"])
  }

  @Test(arguments: ["table", "json", "geojson", "gpx", "kml", "csv", "html", "gpkg", "kmz"])
  func notesTravelInEveryExport(format: String) throws {
    try shell.run("saved add Colosseum --list Daytrip --note =Gladiators<b>")
    try shell.run("saved add Colosseum --list Evening --note Floodlit")
    try shell.run("saved add 41.9 12.48 --name Hotel --list Daytrip --note Breakfast")
    func text(of command: String) throws -> String {
      try shell.run("\(command) --format \(format) --output @out")
      guard format != "kmz" else { return try shell.output(ofScript: "python3 -m zipfile -e out x; cat x/*.kml") }
      return String(decoding: try Data(contentsOf: shell.scratch["out"]), as: UTF8.self)
    }
    let all = try text(of: "saved")
    #expect(["Daytrip", "Evening", "Gladiators", "Floodlit", "Breakfast"].allSatisfy(all.contains))
    #expect(!all.contains(",=Glad") && (!["gpx", "kml", "html"].contains(format) || !all.contains("Gladiators<b>")))
    let near = try text(of: "near Colosseum --list Daytrip")
    #expect(near.contains("Gladiators") && near.contains("Breakfast") && !near.contains("Floodlit"))
  }

  @Test(arguments: ["gpx", "kml", "geojson", "csv"]) func anExportedListCanBeSavedAgain(format: String) throws {
    try shell.run("saved add Pantheon Colosseum --list Rome")
    try shell.run("saved add Colosseum --note Early")
    try shell.run("saved add 41.9 12.48 --name Hotel --list Rome --note Breakfast")
    try shell.run("saved --list Rome --output @rome.\(format)")
    for _ in 0..<2 { try shell.run("saved add @rome.\(format) --list Copy") }
    #expect(try entries("--list Copy") == ["Copy|Pantheon", "Copy|Colosseum|Early", "Copy|Hotel|Breakfast"])
  }

  @Test func bookmarksBecomeArticlesOrOwnPlaces() throws {
    let gpx = """
      <gpx><wpt lat="41.8905" lon="12.4925"><name>colosseum</name><desc>Book ahead</desc></wpt>
      <wpt lat="48.846" lon="2.346"><name>Pantheon</name></wpt><wpt lat="95" lon="0"><name>Bad</name></wpt></gpx>
      """
    #expect(
      try shell.run("saved add --feed -", input: gpx, status: 3).errors.contains("1 article and 1 place of your own"))
    try shell.run("saved add -", input: "Trevi Fountain\nTrevi\n")
    #expect(try entries() == ["Saved|Colosseum|Book ahead", "Saved|Pantheon", "Saved|Trevi Fountain", "Saved|Trevi"])
  }

  @Test func strangersSeeNoListNoNoteAndNoOwnPlace() throws {
    try shell.run("saved add Colosseum --list Secret --note Secret")
    try shell.run("saved add 41.9 12.48 --name Secret --list Secret")
    let server = try RunningServer(in: shell)
    #expect(try server.json("/v1/near?place=Secret&list=Secret").articles.strings("title") == ["Colosseum", "Secret"])
    #expect(try server.json("/map/find?q=Secr").articles.strings("title") == ["Secret"])
    let asked = [
      "/v1/near?lat=41.9&lon=12.48", "/v1/near?lat=41.9&lon=12.48&format=gpx", "/v1/near?lat=41.9&lon=12.48&format=csv",
      "/v1/show?title=Colosseum", "/v1/show?title=Colosseum&format=table", "/map/find?q=Secr", "/v1/info",
    ]
    let stranger = HTTPClient(port: server.client.port)
    for path in asked { #expect(try !stranger.send("GET", path).text.contains("Secret"), "\(path)") }
    let refused = [
      "/v1/near?place=Secret", "/v1/near?place=Colosseum&list=Secret", "/v1/show?title=Secret",
      "/v1/show?wiki=en&title=Secret&lat=41.9&lon=12.48", "/v1/where?place=Secret",
    ]
    for path in refused { #expect(try [403, 404].contains(stranger.send("GET", path).status), "\(path)") }
  }

  @Test func aLocationIsRenamed() throws {
    try shell.run("locations add 41.9 12.5 --name Rom")
    try shell.run("locations rename Rom --name Rome")
    #expect(try shell.run("locations --format json").json.locations.strings("name") == ["Rome"])
  }

  @Test func aFileOfBookmarksLosesNoPlaceAndNoNote() throws {
    let rows = ["Parking,41.8,12.4,North", "Parking,41.8006,12.4,South", "Pantheon,41.8986,12.4769,Dome"]
    let file = (["name,lat,lon,note"] + rows + ["Pantheon,41.8986,12.4769,Free"]).joined(separator: "\n")
    #expect(try shell.run("saved add -", input: file).errors.hasPrefix("Saved 1 article and 2 places"))
    try shell.run("saved add -", input: file)
    #expect(try entries() == ["Saved|Parking|North", "Saved|Parking|South", "Saved|Pantheon|Dome\nFree"])
    try shell.run("saved add Pantheon --note Mine")
    #expect(try shell.run("saved add -", input: file).errors.contains("Kept your own note"))
    #expect(try entries().last == "Saved|Pantheon|Mine")
    #expect(try shell.run("saved add absent.kml", status: 1).errors.contains("titled") == false)
  }

  @Test(arguments: ["table", "json", "geojson", "csv", "gpx", "html"])
  func anOwnPlaceHasNoPageAndNoPackGivesItAway(format: String) throws {
    try shell.run("saved add 41.901234 12.481234 --name Hotel")
    #expect(try !shell.run("show Hotel --format \(format)").output.contains("wiki/Hotel"))
    try shell.run("ingest 41.9 12.48 --radius 5km")
    #expect(try !shell.run("extract Hotel --radius 1km --output @pack.db").errors.contains("41.901234"))
    #expect(try !shell.run("info --db @pack.db").output.contains("41.901234"))
  }

  @Test func aNoteThatThePageSendsIsKeptOrRefused() throws {
    try shell.run("saved add Colosseum --list A --note First")
    try shell.run("saved add Colosseum --list B --note Second")
    let server = try RunningServer(in: shell)
    #expect(try server.client.send("PUT", "/map/saved?title=Pantheon&list=A", body: "New").status == 200)
    #expect(try server.client.send("PUT", "/map/saved?title=Colosseum", body: "Which?").status == 409)
    #expect(try entries() == ["A|Colosseum|First", "A|Pantheon|New", "B|Colosseum|Second"])
  }
}
