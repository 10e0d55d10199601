import Foundation
import PlacesDB

extension ReportFormat {
  /// A GeoPackage for GIS programs, with the layer `articles` and its spatial index.
  public static let geoPackage = ReportFormat("gpkg", mediaType: "application/geopackage+sqlite3", isBinary: true) {
    try GeoPackageWriter($0, layout: $1)
  }
}

/// SQLite writes a file's draft itself. For a stream it writes a temporary file, which is copied at the end.
private final class GeoPackageWriter: FormatWriter {
  private let output: Output
  private let path: String
  private let columns: [GeoPackageColumn]
  private let keepsEmptyReports: Bool
  private var connection: Connection?
  private var insert: Statement?

  init(_ output: Output, layout: ReportLayout) throws {
    self.output = output
    path = output.draftPath ?? TemporaryFile.folder + "/placesdb-\(UInt64.random(in: 0 ... .max)).gpkg"
    columns = GeoPackageColumn.all(for: layout)
    keepsEmptyReports = layout.joinedColumns != nil
    // Other users can look into the temporary folder.
    if output.draftPath == nil { close(try createFile(at: path, mode: 0o600, reportedAs: path)) }
    let connection = try Connection(path: path, creating: true)
    // Nobody sees the file before it is whole.
    try connection.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")
    try connection.execute(GeoPackageSchema.start(columns: columns.map(\.definition).joined(separator: ", ")))
    insert = try connection.prepare(
      "INSERT INTO articles VALUES (NULL, ?\(String(repeating: ", ?", count: columns.count)))")
    self.connection = connection
  }

  deinit { if output.draftPath == nil { unlink(path) } }

  func write(_ report: Report) throws -> Int {
    try report.forEachHit { rank, hit in try add(GeoPackageColumn.Feature(report: report, rank: rank, hit: hit)) }
    if report.hits.count == 0, keepsEmptyReports { try add(GeoPackageColumn.Feature(report: report)) }
    return report.hits.count
  }

  func finish(_ summary: DocumentSummary) throws {
    insert = nil
    try connection?.run(GeoPackageSchema.contents, "\(GeoPackageSchema.mark) \(summary.title). \(summary.notices)")
    try connection?.execute("\(GeoPackageSchema.index); \(GeoPackageSchema.triggers) COMMIT")
    connection = nil
    guard output.draftPath == nil else { return }
    let file = try Data(contentsOf: URL(fileURLWithPath: path), options: .alwaysMapped)
    unlink(path)
    try file.withUnsafeBytes(output.write(bytes:))
  }

  private func add(_ feature: GeoPackageColumn.Feature) throws {
    guard let insert else { return }
    insert.bind(feature.hit.map { Self.geometry(of: $0.article.coordinate) }, at: 1)
    for (index, column) in columns.enumerated() { insert.bind(try column.value(feature), at: Int32(index + 2)) }
    try insert.run()
  }

  /// A header that says "little-endian, no envelope, WGS 84", and a point in well-known binary.
  private static func geometry(of position: Coordinate) -> [UInt8] {
    let start: [UInt8] = Array("GP".utf8) + [0, 1, 0xe6, 0x10, 0, 0] + [1, 1, 0, 0, 0]
    return start
      + [position.longitude, position.latitude].flatMap { withUnsafeBytes(of: $0.bitPattern.littleEndian, Array.init) }
  }
}
