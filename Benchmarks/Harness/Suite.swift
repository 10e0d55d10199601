import Foundation
import PlacesDB
import PlacesIngest
import PlacesInput
import PlacesTestSupport

/// One run: the articles, their database, and the figures so far. Each file in Workloads adds a section.
final class Suite {
  static let limit = 50
  static let radii = [1000.0, 10_000, 100_000, 1_000_000]

  let settings: Settings
  let scratch: Scratch
  /// Has the files that take long to make.
  let folder: URL
  /// The articles, with the columns that `placesdb import` reads.
  let table: URL
  let main: Corpus
  var figures: [Figure] = []
  private var loadedPeers: [Peer]?

  init(_ settings: Settings) throws {
    self.settings = settings
    scratch = Scratch()
    folder = settings.folder.map(URL.init(fileURLWithPath:)) ?? scratch.folder
    table = folder.appending(path: "articles.tsv")
    let database = try PlacesDatabase(contentsOf: folder.appending(path: "places.db"), access: .readWrite)
    if !FileManager.default.fileExists(atPath: table.path) {
      announce("Importing the articles")
      let listed = try settings.data.map(Self.records) ?? Synthetic.articles(settings.articleCount)
      let records = IngestedRows.completing(listed)
      try database.pack(records)
      // Otherwise a query would have no coverage to judge.
      try database.cover([.world])
      try Data(records.table.utf8).write(to: table)
    }
    main = try Corpus(database)
  }

  private static func records(inTable path: String) throws -> [ArticleRecord] {
    var reader = try ArticleTableReader(ByteSource(path: path))
    var records: [ArticleRecord] = []
    while let record = try reader.next() { records.append(record) }
    return records
  }

  func run() async throws {
    for section in settings.sections {
      switch section {
      case .top: try measureTop()
      case .devices: try measureDevices()
      case .commands: try measureCommands()
      case .nearest: try measureNearest()
      case .here: try measureHere()
      case .scale: try measureScale()
      case .screen: try measureScreen()
      case .kinds: try measureKinds()
      case .text: try measureText()
      case .names: try measureNames()
      case .completion: try measureCompletion()
      case .routes: try measureRoutes()
      case .polygons: try measurePolygons()
      case .process: try measureProcess()
      case .batches: try measureBatches()
      case .python: try measurePython()
      case .serve: try measureServing()
      case .site: try measureSite()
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

  /// Races them, and notes the others' times over the first one's.
  func compare(_ workload: String, _ contenders: [Contender]) throws {
    let times = try race(workload, contenders)
    figures += [Figure(workload, times[0])] + times.dropFirst().map { Figure(workload, $0, over: times[0]) }
  }

  /// A peer's time grows with the area, so it answers fewer of the larger queries.
  func limited(_ peer: Contender) throws -> Contender { try peer.limited(toSeconds: Double(settings.queryCount) / 200) }

  func lastRelease() throws -> LastRelease? { try settings.release.map { try LastRelease(folder: $0, for: self) } }

  func peers() throws -> [Peer] {
    guard !settings.isAlone else { return [] }
    if let loadedPeers { return loadedPeers }
    announce("Loading the contenders")
    let sqlite = try SQLitePeers(copying: main.database, to: scratch["peers.db"])
    var peers = try sqlite.plain()
    if settings.hasSpatiaLite { peers.append(try sqlite.spatiaLite()) }
    if let port = settings.postgresPort { peers += try PostGIS(port: port, articles: main.articles).peers }
    if let port = settings.redisPort { peers.append(try Redis(port: port, articles: main.articles).peer) }
    if let jar = settings.lucene { peers += try Lucene.peers(jar: jar, corpus: main, scratch: scratch) }
    // Loading takes minutes, in which the system may take idle pages back.
    try main.warmUp()
    loadedPeers = peers
    return peers
  }

  /// A database of other articles, covered like the main one.
  func corpus(of records: [ArticleRecord], named name: String) throws -> Corpus {
    announce("Importing \(name)")
    let database = try scratch.database(named: name + ".db")
    try database.pack(records)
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
