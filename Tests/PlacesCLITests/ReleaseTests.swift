import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// Files that each release's own command wrote, and its answers from them.
@Suite(.enabled(if: try Release.areBuilt(\.command)))
struct ReleaseTests {
  @Test(arguments: try Release.all(), ["places.db", "pack.db"])
  func answersAreTheSameBeforeAndAfterUpgrading(release: Release, name: String) throws {
    let files = try ReleasedFiles(of: release)
    let shell = files.shell
    let bytes = try Data(contentsOf: shell.scratch[name])
    let rows = try files.plainRows(in: name)
    let expected = try files.questions.map { try files.released.start($0 + " --db @" + name).wait() }
    // The article that is shown may lie outside the pack.
    #expect(expected.count { $0.status != 0 } <= 1 && rows.count > 50)
    #expect(expected.contains { $0.output.contains("data:image/png") && $0.output.contains("is invented.") })

    let promises = try zip(files.questions, expected).map { try Promise($1, inAnswerTo: $0) }
    func expectSameAnswers() throws {
      for promise in promises { promise.expectKept(by: try shell.start(promise.question + " --db @" + name).wait()) }
    }
    try expectSameAnswers()
    #expect(try Data(contentsOf: shell.scratch[name]) == bytes)

    let current = PlacesDatabase.currentFormatVersion
    let notice = try shell.run("saved --db @" + name).errors
    let upgrade = try shell.run("upgrade --db @" + name)
    try expectSameAnswers()
    #expect(try files.plainRows(in: name) == rows)
    guard release.format != current else { return }
    #expect(try notice.contains("`placesdb upgrade`") && !shell.run("saved --db @" + name).errors.contains("upgrade"))
    #expect(upgrade.errors.contains("from format \(release.format) to \(current)"))
    #expect(try files.released.run("info --db @" + name, status: 1).errors.contains("newer"))
  }

  @Test(arguments: try Release.all()) func ingestGoesOnFromWhatTheReleaseFetched(release: Release) throws {
    let shell = try ReleasedFiles(of: release).shell
    shell.wiki.change { $0.calls = [] }
    try shell.run("ingest --along @hike.gpx --radius 2km")
    #expect(shell.wiki.calls.isEmpty)
    try shell.run("locations remove hike.gpx")
    try shell.run("extract home --output @pack.db")
    for name in ["places.db", "pack.db"] { try shell.run("info --check --db @" + name) }
  }
}

/// A database and a pack that a release wrote: text, pictures, two languages, each shape, an own place and both lists.
private struct ReleasedFiles {
  private static let district = #"{"type": "Polygon", "coordinates": [[[4.7, 52.3], [5.05, 52.3], [4.8, 52.45]]]}"#

  /// Today's command and the release's, in one folder.
  let shell: Shell
  private(set) var released: Shell
  private(set) var questions: [String]

  init(of release: Release) throws {
    shell = try Shell(articleCount: 150)
    released = shell
    released.executable = release.command
    let title = shell.wiki.truth.records[0].title
    questions = Self.questions(about: title)
    let danish = try Shell(articleCount: 30)
    danish.wiki.change { $0.server = "//da.wikipedia.org" }
    shell.wiki.change { $0.otherNames = [1: ["Byname"]] }
    try shell.scratch.write(WorkflowTests.hike, to: "hike.gpx")
    try shell.scratch.write(Self.district, to: "district.geojson")
    try shell.scratch.write("name,lat,lon\nHere,52.35,4.83\n,52.36,4.8\nFar,1,1\n", to: "feed.csv")

    try released.run("import -", input: "title,lat,lon\nMy hotel,52.351,4.831\n")
    try released.run(
      "ingest --lang en,da --api \(shell.server.api),\(danish.server.api) --extracts --thumbnails --top 9")
    try released.run("ingest --along @hike.gpx --radius 2km")
    try released.run("ingest --bbox 5,52,5.1,52.1")
    // Format 2 brought polygons, kinds and other names.
    if release.format >= 2 {
      try released.run("ingest --within @district.geojson")
      questions += ["within @district.geojson", "view 4,52,6,53 --sights", "search Byname"].map(Self.asJSON)
    }
    try released.run("locations add 10 10 --name Later")
    for name in [title, "My hotel"] { try released.run("saved add \(name)") }
    try released.run("extract home --radius 6km --output @pack.db")
  }

  private static func asJSON(_ question: String) -> String { question + " --format json" }

  private static func questions(about title: String) -> [String] {
    let exports = ["json", "geojson", "csv", "gpx", "kml", "html"].flatMap { format in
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
    return exports + others.map(asJSON)
  }

  /// The columns of `article` that every format has, as plain SQL reads them.
  func plainRows(in name: String) throws -> [[String?]] {
    let columns = """
      id, wiki, page_id, title, lat, lon, description, type, dim, links, popularity, languages, length, wikidata,
      thumbnail_url, image, fetched_at, score, title_key
      """
    return try Connection(path: shell.scratch[name].path, creating: false).rows("SELECT \(columns) FROM article") {
      (0..<19).map($0.text)
    }
  }
}

/// What a release's answer promises of later ones. Those may add members and columns, and lay a document out anew.
private struct Promise {
  let question: String
  private let status: Int32
  /// Picks the promised part out of an output, as an array.
  private let part: (String) -> JSONValue
  private let expected: JSONValue

  init(_ answer: ChildProcess.Outcome, inAnswerTo question: String) throws {
    self.question = question
    status = answer.status
    switch question.split(separator: " ").last {
    case "csv":
      let count = answer.output.prefix { !$0.isNewline }.split(separator: ",").count
      part = { Self.firstColumns(count, of: $0) }
    case "gpx", "kml":
      part = Self.waypoints
    case "html":
      part = Self.picturesAndIntroductions
    default:
      // An upgrade changes the format.
      let model = Self.values(in: answer.output).removing(["format_version"])
      part = { Self.values(in: $0).keepingMembers(of: model) }
    }
    expected = part(answer.output)
    try #require(answer.output.isEmpty || !expected.elements.isEmpty, "\(question) promises nothing")
  }

  func expectKept(by answer: ChildProcess.Outcome) {
    #expect(answer.status == status, "\(question): \(answer.errors)")
    #expect(part(answer.output) == expected, "\(question)")
  }

  private static func firstColumns(_ count: Int, of table: String) -> JSONValue {
    let cell = /(?:"[^"]*"|[^,])*,/
    let rows = table.split(whereSeparator: \.isNewline)
    return .array(rows.map { .text(($0 + ",").matches(of: cell).prefix(count).map(\.output).joined()) })
  }

  private static func waypoints(in document: String) -> JSONValue {
    let parts = /<wpt .*?<\/name>|<src>.*<\/link>|<Placemark><name>[^<]*<\/name><description>|<Point>.*<\/Point>/
    return .array(document.matches(of: parts).map { .text(String($0.output)) })
  }

  private static func picturesAndIntroductions(in page: String) -> JSONValue {
    let pieces = page.split { "<>\"".contains($0) }
    return .array(
      pieces.filter { $0.hasPrefix("data:image/png") || $0.contains(" is invented.") }.map { .text("\($0)") })
  }

  /// One document, or one to a line.
  private static func values(in output: String) -> JSONValue {
    let whole = JSONValue(parsing: output)
    let lines = output.split(separator: "\n").map { JSONValue(parsing: String($0)) }
    return .array(whole == .absent ? lines.filter { $0 != .absent } : [whole])
  }
}

extension JSONValue {
  /// Without the members that the model lacks, at any depth.
  fileprivate func keepingMembers(of model: JSONValue) -> JSONValue {
    switch (self, model) {
    case (.object, .object(let wanted)):
      .object(wanted.reduce(into: [:]) { $0[$1.key] = self[$1.key].keepingMembers(of: $1.value) })
    case (.array(let elements), .array):
      .array(elements.enumerated().map { $1.keepingMembers(of: model[$0]) })
    default:
      self
    }
  }
}
