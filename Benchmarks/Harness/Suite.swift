import Foundation
import PlacesDB
import PlacesIngest
import PlacesTestSupport

/// One run: the articles, their database, and the figures so far. Each file in Workloads adds a section.
final class Suite {
  static let limit = 50
  static let radii = [1000.0, 10_000, 100_000, 1_000_000]

  let settings: Settings
  let scratch: Scratch
  let table: URL
  let main: Corpus
  var figures: [Figure] = []
  private var loadedPeers: [any Peer]?

  init(_ settings: Settings) throws {
    self.settings = settings
    scratch = Scratch()
    announce("Importing the articles")
    table =
      try settings.data.map(URL.init(fileURLWithPath:))
      ?? scratch.write(Synthetic.articles(settings.articleCount).table, to: "articles.tsv")
    let database = try scratch.database()
    try database.importTable(at: table)
    // An import claims no coverage, and then a query would have none to judge.
    try database.cover([.world])
    main = try Corpus(database)
  }

  func run() async throws {
    for section in settings.sections {
      switch section {
      case .top: try measureTop()
      case .nearest: try measureNearest()
      case .scale: try measureScale()
      case .screen: try measureScreen()
      case .kinds: try measureKinds()
      case .text: try measureText()
      case .names: try measureNames()
      case .routes: try measureRoutes()
      case .process: try measureProcess()
      case .batches: try measureBatches()
      case .updates: try measureUpdates()
      case .build: try measureBuild()
      case .dumps: try measureDumps()
      case .ingest: try await measureFetching()
      case .growth: try await measureGrowth()
      }
    }
    print(settings.wantsJSON ? figures.json : figures.table, terminator: "")
    if let chart = settings.chart { try Chart(figures).svg.write(toFile: chart, atomically: true, encoding: .utf8) }
  }

  /// A peer's time grows with the area, so it answers fewer of the larger queries.
  func limited(_ peer: Contender) throws -> Contender { try peer.limited(toSeconds: Double(settings.queryCount) / 200) }

  func peers() throws -> [any Peer] {
    guard !settings.isAlone else { return [] }
    if let loadedPeers { return loadedPeers }
    announce("Loading the contenders")
    var peers: [any Peer] = try SQLitePeer.all(copying: main.database, to: scratch, spatiaLite: settings.hasSpatiaLite)
    if let port = settings.postgresPort {
      let server = try PostGIS(port: port, articles: main.articles)
      peers += [server, PostGIS.RankScan(server: server)]
    }
    if let port = settings.redisPort { peers.append(try Redis(port: port, articles: main.articles)) }
    // Loading takes minutes, in which the system may take idle pages back.
    try main.warmUp()
    loadedPeers = peers
    return peers
  }

  /// A database of other articles, covered like the main one.
  func corpus(of records: [ArticleRecord], named name: String) throws -> Corpus {
    announce("Importing \(name)")
    let database = try scratch.database(records, named: name + ".db")
    try database.cover([.world])
    return try Corpus(database)
  }

  /// A copy of the main database, changed.
  func corpus(named name: String, changing change: (PlacesDatabase) throws -> Void) throws -> Corpus {
    announce("Preparing \(name)")
    try FileManager.default.copyItem(at: main.database.url, to: scratch[name + ".db"])
    let database = try scratch.database(named: name + ".db")
    try change(database)
    return try Corpus(database)
  }
}

func announce(_ message: String) { FileHandle.standardError.write(Data((message + "\n").utf8)) }

func seconds(_ work: () throws -> Void) rethrows -> Double { try ContinuousClock().measure(work) / .seconds(1) }
