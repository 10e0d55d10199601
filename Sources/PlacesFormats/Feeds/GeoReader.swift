import PlacesDB

/// Reads the places, lines and polygons of a file, whatever its format, and hands over each as it is found.
final class GeoReader {
  enum Item {
    /// It comes before any row, if cells are kept.
    case columns([String])
    /// The locations, name or problems that follow are this entry's.
    case row(FeedRow)
    case location(Location)
    case name(Feed.Name)
    case problem(Feed.Problem)
    case routePoint(Result<Coordinate, PlacesError>, LineKind)
    case segmentEnd
    /// It has no rings unless polygons are read.
    case polygon(Result<[[Vertex]], PlacesError>)
  }

  /// A GPX route is a plan, which a track in the same file overrules.
  enum LineKind { case track, plan }

  /// Keeps the receiver's own errors from being blamed on the file.
  private struct ReceiverFailure: Error { let cause: any Error }

  static let greatestDepth = 100
  private static let pieceBytes = 1 << 18
  private static let greatestStreamedByteCount = 512 << 20

  private let name: String
  private let options: ReadingOptions
  private var receive: (Item) throws -> Void
  private var rowCount = 0
  private var pointCount = 0
  private var columns = PropertyColumns()

  init(name: String, options: ReadingOptions, receive: @escaping (Item) throws -> Void) {
    self.name = name
    self.options = options
    self.receive = receive
  }

  var readsPolygons: Bool { options.readsPolygons }
  var keepsCells: Bool { options.keepsCells }
  var limits: FileLimits? { options.limits }

  func read(_ bytes: [UInt8]) throws { try blamingFile { try bytes.withUnsafeBytes(readWhole) } }

  func read(_ source: ByteSource) throws {
    try blamingFile {
      var start: [UInt8] = []
      while FileKind(of: start) == nil, start.count < Self.pieceBytes, try source.read(Self.pieceBytes, into: &start) {}
      if options.isStreaming, FileKind(of: start) == .table { return try readTable(start, continuing: source) }
      let spool = ByteSpool()
      var piece = start
      while !piece.isEmpty, spool.count <= byteLimit {
        try spool.append(piece)
        piece = []
        _ = try source.read(Self.pieceBytes, into: &piece)
      }
      try spool.withBytes(readWhole)
    }
  }

  func beginEntry(properties: () throws -> [Property]) throws {
    try beginRow(cells: keepsCells ? columns.cells(of: properties()) : [])
  }

  /// Counts toward the limit, and ends the reading if its task or request has been cancelled.
  ///
  /// Places and the points of lines count as they are added. A polygon's reader counts its corners as it gathers them.
  func countPoint() throws {
    pointCount += 1
    try limits?.check(pointCount: pointCount)
    try checkCancellation()
  }

  func addLocation(line: Int, name: String?, position: () throws -> Coordinate) throws {
    switch Result(catching: position) {
    case .success(let coordinate):
      try countPoint()
      try send(.location(Location(name: name, coordinate: coordinate)))
    case .failure(let error):
      try skip(line: line, name: name, because: "\(error)", isError: true)
    }
  }

  func skip(line: Int, name entry: String?, because cause: String, isError: Bool = false) throws {
    try countPoint()
    let subject = entry.map { "'\($0.prefix(60))'" } ?? "an entry"
    try send(.problem(Feed.Problem(line: line, isError: isError, file: name, reason: "skipped \(subject): \(cause)")))
  }

  func addRoutePoint(line: Int, to kind: LineKind = .track, position: () throws -> Coordinate) throws {
    try countPoint()
    try send(.routePoint(result(of: position, line: line), kind))
  }

  func endSegment() throws { try send(.segmentEnd) }

  func addPolygon(line: Int, rings: () throws -> [[Vertex]]) throws {
    try checkCancellation()
    try send(.polygon(readsPolygons ? result(of: rings, line: line) : .success([])))
  }

  private var byteLimit: Int { options.isStreaming ? Self.greatestStreamedByteCount : Feed.greatestByteCount }

  private func result<Value>(of work: () throws -> Value, line: Int) -> Result<Value, PlacesError> {
    Result(catching: work).mapError { PlacesError(.invalidInput, "\($0)").at(file: name, line: line) }
  }

  private func beginRow(cells: [TypedValue]) throws {
    rowCount += 1
    try send(.row(FeedRow(number: rowCount, cells: cells)))
  }

  private func send(_ item: Item) throws {
    do { try receive(item) } catch { throw ReceiverFailure(cause: error) }
  }

  private func blamingFile(_ work: () throws -> Void) throws {
    do {
      try work()
    } catch let failure as ReceiverFailure {
      throw failure.cause
    } catch let error as PlacesError {
      throw error.at(file: name)
    }
  }

  private func readWhole(_ bytes: UnsafeRawBufferPointer) throws {
    guard bytes.count <= byteLimit else {
      throw PlacesError(.limitExceeded, "it is larger than \(byteLimit >> 20) MiB")
    }
    // Only a table has columns to name, and without a header it may start with any character.
    let kind = options.columns == nil ? FileKind(of: bytes) : nil
    guard kind ?? .table != .table else { return try readTable(Array(bytes), continuing: nil) }
    if keepsCells {
      // The last entry may have a property that no other has, so a first reading only collects their names.
      let receiver = receive
      receive = { _ in }
      try readDocuments(in: bytes)
      receive = receiver
      rowCount = 0
      pointCount = 0
      try send(.columns(columns.names))
    }
    try readDocuments(in: bytes)
  }

  private func readDocuments(in bytes: UnsafeRawBufferPointer) throws {
    guard FileKind(of: bytes) == .archive else { return try readDocument(bytes) }
    for part in try ZipArchive(bytes: bytes).documents(limit: limits?.byteCount ?? Feed.greatestByteCount) {
      try part.withUnsafeBytes(readDocument)
    }
  }

  private func readDocument(_ bytes: UnsafeRawBufferPointer) throws {
    let start = FileKind.contentStart(in: bytes)
    let content = UnsafeRawBufferPointer(rebasing: bytes[start...])
    let firstLine = 1 + bytes[..<start].count { $0 == UInt8(ascii: "\n") }
    guard FileKind(of: bytes) != .json else { return try JSONFeed(for: self).read(content, firstLine: firstLine) }
    let parsing = XMLParsing(content, firstLine: firstLine) { root in
      switch root {
      case "gpx": GPXReader(for: self)
      case "kml": KMLReader(for: self)
      case "TrainingCenterDatabase": TCXReader(for: self)
      default: throw PlacesError(.invalidInput, "it is <\(root.prefix(30))>, not GPX, KML or TCX")
      }
    }
    try parsing.run()
  }

  private func readTable(_ bytes: [UInt8], continuing source: ByteSource?) throws {
    if let fault = PlacesError.notText(bytes) { throw fault }
    let start = try TableStart(bytes, continuing: source, choice: options.columns)
    if options.allowsNames, options.columns == nil, var list = try NameList(start) {
      if keepsCells { try send(.columns(["name"])) }
      while let text = try list.next() {
        try beginRow(cells: keepsCells ? [.text(text)] : [])
        try send(.name(Feed.Name(text: text, file: name, line: list.line)))
      }
      return
    }
    var table = try DelimitedTable(start)
    if keepsCells { try send(.columns(table.columnNames())) }
    while try table.advance() {
      do {
        try beginRow(cells: keepsCells ? table.cells().map(TypedValue.text) : [])
        // One field in another encoding means that the whole file is, so this is no mere bad entry.
        try addLocation(line: table.line, name: table.text(.title)) { try table.coordinate() }
      } catch let error as PlacesError {
        throw error.at(line: table.line)
      }
    }
  }
}
