import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// Files that the last release's own executable wrote, and its answers from them. `.ci/released` builds it.
@Suite(.enabled(if: FileManager.default.isExecutableFile(atPath: ChildProcess.releasedPlacesdb)))
struct ReleaseTests {
  private let shell: Shell
  private var released: Shell
  private let title: String

  /// Text, pictures, two languages, a route, a box, an imported row, both lists and a pack.
  init() throws {
    shell = try Shell(articleCount: 150)
    released = shell
    released.executable = ChildProcess.releasedPlacesdb
    title = shell.wiki.truth.records[0].title
    let danish = try Shell(articleCount: 30)
    danish.wiki.change { $0.server = "//da.wikipedia.org" }
    try shell.scratch.write(WorkflowTests.hike, to: "hike.gpx")
    try shell.scratch.write("name,lat,lon\nHere,52.35,4.83\n,52.36,4.8\nFar,1,1\n", to: "feed.csv")
    try released.run("import -", input: "title,lat,lon\nMy hotel,52.351,4.831\n")
    try released.run(
      "ingest --lang en,da --api \(shell.server.api),\(danish.server.api) --extracts --thumbnails --top 9")
    try released.run("ingest --along @hike.gpx --radius 2km")
    try released.run("ingest --bbox 5,52,5.1,52.1")
    try released.run("locations add 10 10 --name Later")
    for name in [title, "My hotel"] { try released.run("saved add \(name)") }
    try released.run("extract home --radius 6km --output @pack.db")
  }

  private var questions: [String] {
    let exports = ["json", "csv", "gpx", "kml"].flatMap { format in
      ["near --feed @feed.csv --limit 9", "along @hike.gpx --sort route"].map { "\($0) --format \(format)" }
    }
    let others = [
      "near 52.35 4.83 --limit all", "near 52.35 4.83 --sort distance --limit 70",
      "near 52.35 4.83 --sort title --lang da,en",
      "near 52.35 4.83 --match church --type landmark --max-dim 1km", "view 4,52,6,53 --saved",
      "view 4.7,52.3,5,52.4 --pins",
      "along @hike.gpx --sort distance --limit 5", "view 4,52,6,53 --match ber", "show \(title)", "locations", "saved",
      "info --check",
    ]
    return exports + others.map { $0 + " --format json" }
  }

  /// Without the file's own format, which an upgrade changes, and the fields that were added since.
  private func answers(of shell: Shell, from name: String) throws -> [String] {
    let outputs = try questions.map { try shell.start($0 + " --db @" + name).wait() }
    let geoJSON = try shell.run("near --feed @feed.csv --format geojson --db @" + name).output
    let sorted = try JSONSerialization.data(
      withJSONObject: JSONSerialization.jsonObject(with: Data(geoJSON.utf8)), options: .sortedKeys)
    let page = try shell.run("near --feed @feed.csv --limit 9 --format html --db @" + name).output
    let pageContent = page.matches(of: /data:image\/png[^"]*|[^<>]* is invented\./).map(\.output).joined()
    let answers = outputs.map { "\($0.status) " + $0.output } + [String(decoding: sorted, as: UTF8.self), pageContent]
    return answers.map(Self.releasedPart)
  }

  private static func releasedPart(of answer: String) -> String {
    let laterFields =
      /"format_version": \d+|, "other_names": \[\]|, "licence_url": null|,? ?"(kind|saved)": ?("[a-z]+"|null|true|false)(?=[,}])/
    if answer.hasPrefix("0 <?xml") {
      let points = /<wpt .*?<\/name>|<src>.*<\/link>|<Placemark><name>[^<]*<\/name><description>|<Point>.*<\/Point>/
      return "0 " + answer.matches(of: points).map(\.output).joined()
    }
    guard answer.hasPrefix("0 rank,"), answer.contains(",licence,kind") else {
      return answer.replacing(laterFields, with: "")
    }
    return answer.replacing(/(,[^,\r\n]*){5}\r\n/, with: "\r\n")
  }

  private func plainRows(in name: String) throws -> [[String?]] {
    try Connection(path: shell.scratch[name].path, creating: false).rows("SELECT * FROM article") {
      (0..<19).map($0.text)
    }
  }

  @Test(arguments: ["places.db", "pack.db"]) func answersAreTheSameBeforeAndAfterUpgrading(name: String) throws {
    let bytes = try Data(contentsOf: shell.scratch[name])
    let rows = try plainRows(in: name)
    let expected = try answers(of: released, from: name)
    #expect(expected.count { $0.hasPrefix("0 ") } >= questions.count - 1 && rows.count > 50)
    #expect(expected.contains { $0.contains("data:image/png") && $0.contains("is invented.") })

    for (own, theirs) in zip(try answers(of: shell, from: name), expected) { #expect(own == theirs) }
    #expect(try Data(contentsOf: shell.scratch[name]) == bytes)

    #expect(try shell.run("upgrade --db @" + name).errors.contains("from format 1 to 2"))
    for (own, theirs) in zip(try answers(of: shell, from: name), expected) { #expect(own == theirs) }
    #expect(try plainRows(in: name) == rows)
    #expect(try released.run("info --db @" + name, status: 1).errors.contains("newer"))
  }

  @Test func ingestGoesOnFromWhatTheReleaseFetched() throws {
    shell.wiki.change { $0.calls = [] }
    try shell.run("ingest --along @hike.gpx --radius 2km")
    #expect(shell.wiki.calls.isEmpty)
    try shell.run("locations remove hike.gpx")
    try shell.run("extract home --output @pack.db")
    try shell.run("info --check")
  }
}
