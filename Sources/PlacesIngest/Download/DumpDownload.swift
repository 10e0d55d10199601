import Foundation
import PlacesCommon
import PlacesDB
import PlacesInput

/// One call of `importNewestDump`: finds the dump, fetches its files, imports them and tidies up.
struct DumpDownload {
  /// The part of the progress that fetching takes.
  private static let share = 0.7
  /// The file, its journal and SQLite's temporary files, for each byte of `geo_tags`.
  private static let importBytesPerTagByte = 30

  private let request: DumpRequest
  private let database: PlacesDatabase
  private let name: String
  private let wiki: Wiki
  private let transport = URLSessionTransport()
  private let mirror: DumpMirror
  private let progress: @Sendable (IngestProgress) -> Void
  private let notice: @Sendable (String) -> Void
  private var now: Date { request.pacer.clock.now }

  init(
    _ request: DumpRequest, into database: PlacesDatabase, progress: @escaping @Sendable (IngestProgress) -> Void,
    notice: @escaping @Sendable (String) -> Void
  ) throws {
    guard let address = request.mirror ?? URL(string: DumpRequest.wikimedia), address.isWeb, address.query == nil else {
      throw PlacesError(.invalidInput, "a mirror's address is one such as \(DumpRequest.wikimedia)")
    }
    var configuration = Ingester.Configuration(contact: request.contact, transport: transport)
    configuration.timeout = request.timeout
    configuration.pacer = request.pacer
    try configuration.validate()
    self.request = request
    self.database = database
    self.progress = progress
    self.notice = notice
    name = try Wiki.dumpName(ofWikiNamed: request.language)
    wiki = try Wiki(dumpName: name)
    mirror = DumpMirror(address: address, client: WebClient(configuration) { notice($0.message) })
  }

  func run() async throws -> ImportSummary? {
    let dump = try await mirror.newestDump(named: name, of: request.tables, now: now)
    let ownFolder = URL(fileURLWithPath: "\(database.url.path)-\(name)")
    var summary: ImportSummary?
    if try isStored(dump) {
      notice("'\(wiki.name)' is up to date: the newest finished dump is of \(dump.date.dayText).")
    } else {
      try checkThatImportCanBegin()
      let folder = try DownloadFolder(at: request.keepsFilesIn ?? ownFolder)
      // A download that a newer dump has overtaken would only take up space.
      if request.keepsFilesIn == nil { try folder.removeDumps(except: dump.files.map(\.name)) }
      summary = try await fetchAndImport(dump, in: folder)
    }
    if request.keepsFilesIn == nil, FileManager.default.fileExists(atPath: ownFolder.path) {
      try DownloadFolder(at: ownFolder).removeDumps()
    }
    return summary
  }

  private func isStored(_ dump: PublishedDump) throws -> Bool {
    let date = Timestamp(dump.date)
    return try database.read { snapshot in
      guard let stored = snapshot.wiki(named: wiki.name), stored.wiki.isServed(by: wiki.host),
        let storedDate = try snapshot.coverage.worldDate(of: stored, now: Timestamp(now))
      else { return false }
      return try storedDate > date
        || snapshot.ledger.dumpTables(dated: date, in: stored).isSuperset(of: request.tables.map(\.rawValue))
    }
  }

  /// A file that cannot be written, or a name that is taken, should not come to light after an hour's download.
  private func checkThatImportCanBegin() throws {
    struct Undo: Error {}
    do {
      try database.write { writer in
        try writer.register(wiki)
        throw Undo()
      }
    } catch is Undo {}
  }

  private func fetchAndImport(_ dump: PublishedDump, in folder: DownloadFolder) async throws -> ImportSummary {
    defer { withExtendedLifetime(folder) {} }
    let downloads = dump.files.map { FileDownload(of: $0, into: folder.url) }
    let total = dump.files.map(\.size).reduce(0, +)
    let missing = downloads.map(\.missingByteCount).reduce(0, +)
    let amount = missing == total ? total.byteText : "the last \(missing.byteText) of \(total.byteText)"
    notice("The dump of \(dump.date.dayText): fetching \(amount) in \(dump.files.count) files into \(folder.url.path)")
    let importBytes = Self.importBytesPerTagByte * (dump.files.first { $0.table == .geoTags }?.size ?? 0)
    try folder.checkCapacity(forFiles: missing, andImport: importBytes, into: database.url)

    var missingLater = missing
    for download in downloads {
      missingLater -= download.missingByteCount
      let subject = "\(download.file.name), \(download.file.size.byteText)"
      try await download.run(with: mirror.client, over: transport) { [progress, missingLater] missingNow in
        let done = max(0, 1 - Double(missingNow + missingLater) / Double(max(missing, 1)))
        progress(IngestProgress(.downloading, subject: subject, fraction: Self.share * done))
      }
    }
    let paths = Dictionary(uniqueKeysWithValues: downloads.map { ($0.file.table, $0.path) })
    let files = DumpFolder(wiki: wiki, paths: paths, date: dump.date)
    return try await database.perform { [request, progress, now] database in
      try database.importDump(files, mayRemoveMost: request.mayRemoveMost, now: now) { step in
        var whole = step
        whole.fraction = Self.share + (1 - Self.share) * step.fraction
        progress(whole)
      }
    }
  }
}
