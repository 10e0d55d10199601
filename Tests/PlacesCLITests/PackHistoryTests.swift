import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// Random installs, removals, ingests and saves by the real executable, on a wiki that changes. Some are killed.
struct PackHistoryTests {
  private let shell: Shell
  private var random = SeededRandom(seed: 0)
  private var packCount = 0
  /// By page id, or by the name of an own place.
  private var notes: [String: String] = [:]
  /// The pages that have been on the wiki all along.
  private var lastingIDs: Set<Int?>
  /// How long each command took when it last ran to its end. It only chooses the moment of a kill.
  private var durations: [Substring: Double] = [:]

  init() throws {
    shell = try Shell(articleCount: 250)
    lastingIDs = Set(shell.wiki.truth.records.map(\.pageID))
  }

  @Test(arguments: 0..<rounds(2, soak: 12)) mutating func nothingIsLostAndNoCoverageIsFalse(seed: Int) throws {
    random = SeededRandom(seed: seed)
    try shell.run("import -", input: "title,lat,lon\nOur shop,52.35,4.83")
    var fullCount = 0
    for step in 0..<30 {
      switch step == 0 ? 0 : random.integer(below: 8) {
      case 0: try publish()
      case 1, 2: try run("import @\(random.integer(below: packCount)).db")
      case 3, 4: try run("remove \(area())")
      case 5: try run("ingest \(area()) --extracts" + (random.chance(0.5) ? " --refresh" : ""))
      default: try save(note: "note-\(step)")
      }
      fullCount += try check(step: step)
    }
    #expect(fullCount > 0)
  }

  private mutating func area() -> String {
    let center = random.point(near: Shell.home, within: 6000)
    guard random.chance(0.3) else {
      return "\(center.latitude) \(center.longitude) --radius \(1 + random.integer(below: 6))km"
    }
    return
      "--bbox \(center.longitude - 0.04),\(center.latitude - 0.02),\(center.longitude + 0.04),\(center.latitude + 0.02)"
  }

  /// Changes the wiki, and cuts a pack of it as it is then.
  private mutating func publish() throws {
    let deletedID = random.pick(shell.wiki.truth.records).pageID
    let added = Synthetic.articles(3, around: Shell.home, within: 9000, firstID: 1000 + 10 * packCount)
    lastingIDs.remove(deletedID)
    shell.wiki.change { $0.pages = $0.pages.filter { $0.pageID != deletedID } + added }
    try shell.run("ingest 52.35 4.83 --radius 9km --refresh --db @publisher.db")
    let filter = random.pick(["", "", "--sights", "--top 20"])
    try shell.run("extract \(area()) \(filter) --output @\(packCount).db --db @publisher.db")
    packCount += 1
  }

  private mutating func run(_ line: String) throws {
    let command = line.prefix { $0 != " " }
    guard let duration = durations[command], random.chance(0.4) else {
      durations[command] = try ContinuousClock().measure { try shell.run(line) } / .seconds(1)
      return
    }
    let process = try shell.start(line)
    Thread.sleep(forTimeInterval: duration * random.number())
    process.send(SIGKILL)
    #expect(try [0, -SIGKILL].contains(process.wait().status))
  }

  private mutating func save(note: String) throws {
    let articles = try PlacesDatabase(contentsOf: shell.scratch["places.db"]).allArticles().filter { $0.pageID != nil }
    guard !articles.isEmpty, random.chance(0.7) else {
      try shell.run("saved add 52.36 4.84 --name Hotel-\(note) --list Trip --note \(note)")
      notes["Hotel-" + note] = note
      return
    }
    let article = random.pick(articles)
    try shell.run("saved add \(article.title) --list Trip --note \(note)")
    notes["\(article.pageID ?? 0)"] = note
  }

  /// Returns how many of the circles that it tried were fully covered.
  private mutating func check(step: Int) throws -> Int {
    let places = try PlacesDatabase(contentsOf: shell.scratch["places.db"])
    let entries = try places.savedArticles()
    let stored = Set(try places.allArticles().map(\.pageID))
    #expect(try places.check() == [] && stored.contains(nil), "step \(step)")
    #expect(
      Dictionary(uniqueKeysWithValues: entries.map { ($0.pageID?.description ?? $0.title, $0.note ?? "") }) == notes)
    #expect(entries.allSatisfy { $0.article != nil || !lastingIDs.contains($0.pageID) }, "step \(step)")
    let missing = shell.wiki.truth.records.filter { lastingIDs.contains($0.pageID) && !stored.contains($0.pageID) }
    for page in missing {
      #expect(try places.coverage(of: .circle(around: page.coordinate, radius: .zero)) != .full, "step \(step)")
    }
    let circles = (0..<20).map { _ in
      Area.circle(around: random.point(near: Shell.home, within: 7000), radius: Distance(meters: 1200))
    }
    let full = try circles.filter { try places.coverage(of: $0) == .full }
    #expect(!full.contains { circle in missing.contains { circle.contains($0.coordinate) } }, "step \(step)")
    return full.count
  }
}
