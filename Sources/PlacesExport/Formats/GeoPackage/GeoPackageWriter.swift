import PlacesDB

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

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
  private let columns: GeoPackageColumns
  private let keepsEmptyReports: Bool
  private var connection: Connection?
  private var insert: Statement?

  init(_ output: Output, layout: ReportLayout) throws {
    self.output = output
    path = output.draftPath ?? TemporaryFile.folder + "/placesdb-\(UInt64.random(in: 0 ... .max)).gpkg"
    columns = GeoPackageColumns(layout)
    keepsEmptyReports = layout.keepsEmptyReports
    // Other users can look into the temporary folder.
    if output.draftPath == nil { close(try createFile(at: path, mode: 0o600, reportedAs: path)) }
    let connection = try Connection(path: path, creating: true)
    // Nobody sees the file before it is whole.
    try connection.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN")
    try connection.execute(GeoPackageSchema.start(columns: columns.definitions))
    insert = try connection.prepare(
      "INSERT INTO articles VALUES (NULL, ?\(String(repeating: ", ?", count: columns.fields.count)))")
    self.connection = connection
  }

  deinit { if output.draftPath == nil { unlink(path) } }

  func write(_ report: Report) throws -> Int {
    try report.forEachFeature(keepingEmpty: keepsEmptyReports, add)
    return report.hits.count
  }

  func finish(_ summary: DocumentSummary) throws {
    insert = nil
    let (latitude, longitude) = columns.position
    let description = "\(GeoPackageSchema.mark) \(summary.title). \(summary.notices)"
    try connection?.run(GeoPackageSchema.contents(latitude: latitude, longitude: longitude), description)
    try connection?.execute(GeoPackageSchema.index(latitude: latitude, longitude: longitude))
    for name in columns.temporaryNames { try connection?.execute("ALTER TABLE articles DROP COLUMN \(name)") }
    try connection?.execute("\(GeoPackageSchema.triggers) COMMIT")
    connection = nil
    guard output.draftPath == nil else { return }
    let file = try Data(contentsOf: URL(fileURLWithPath: path), options: .alwaysMapped)
    unlink(path)
    try file.withUnsafeBytes(output.write(bytes:))
  }

  private func add(_ feature: Feature) throws {
    guard let insert else { return }
    insert.bind(feature.position.map(Self.geometry), at: 1)
    for (index, field) in columns.fields.enumerated() {
      insert.bind(try field.sqlValue(of: feature), at: Int32(index + 2))
    }
    try insert.run()
  }

  /// A header that says "little-endian, no envelope, WGS 84", and a point in well-known binary.
  private static func geometry(of position: Coordinate) -> [UInt8] {
    let start: [UInt8] = Array("GP".utf8) + [0, 1, 0xe6, 0x10, 0, 0] + [1, 1, 0, 0, 0]
    return start
      + [position.longitude, position.latitude].flatMap { withUnsafeBytes(of: $0.bitPattern.littleEndian, Array.init) }
  }
}
