import PlacesDB
import PlacesInput

/// Streams the files of a dump folder through a scanner, and reports progress by their bytes.
final class DumpReader {
  /// The part of an import's progress that reading takes; writing the database is the rest.
  static let share = 0.8

  var articleCount = 0
  /// The earliest that the files' own comments give.
  private(set) var completionDate: Date?

  private let folder: DumpFolder
  private let progress: (IngestProgress) -> Void
  private let totalBytes: Int
  private var doneBytes = 0
  private var databaseName: String?

  init(_ folder: DumpFolder, progress: @escaping (IngestProgress) -> Void) {
    self.folder = folder
    self.progress = progress
    totalBytes = max(1, folder.paths.values.map(fileSize).reduce(0, +))
  }

  /// Does nothing if the folder lacks the table.
  @inline(__always)
  func scan(_ table: DumpTable, _ columns: [String], optional: [String] = [], row: (DumpRow) throws -> Void)
    throws
  {
    guard let path = folder.paths[table] else { return }
    var scanner = SQLDumpScanner(table: table.rawValue, columns: columns, optional: optional)
    let pieces = ReadAhead(path: path)
    let name = URL(fileURLWithPath: path).lastPathComponent
    func naming(_ step: () throws -> Void) throws {
      do { try step() } catch let error as PlacesError where error.file == nil { throw error.at(file: path) }
    }
    while let piece = try pieces.next() {
      try checkCancellation()
      try naming { try scanner.scan(piece.bytes, row: row) }
      let fraction = Self.share * min(1, Double(doneBytes + piece.fileOffset) / Double(totalBytes))
      progress(IngestProgress(.reading, subject: name, fraction: fraction, articleCount: articleCount))
      databaseName = databaseName ?? scanner.databaseName
      if let own = scanner.databaseName, let others = databaseName, own != others {
        throw PlacesError(
          .invalidInput, "\(path) is a dump of \(own), but the other files are of a different wiki, \(others)")
      }
    }
    try naming { try scanner.finish() }
    doneBytes += fileSize(path)
    completionDate = [completionDate, scanner.completionDate].compactMap { $0 }.min()
  }
}
