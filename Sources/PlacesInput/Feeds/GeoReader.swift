import PlacesCommon
import PlacesDB
import PlacesParsing

/// Reads the places, lines and polygons of a file, whatever its format, and hands over each as it is found.
final class GeoReader {
  enum Item {
    /// The columns' names, which come before any row if cells are kept.
    case columns([String])
    /// The locations, name or problems that follow are this entry's.
    case row(FeedRow)
    case location(Location)
    case name(Feed.Name)
    case problem(Feed.Problem)
    /// How the file is being read, where that is not obvious.
    case notice(String)
    case routePoint(Result<Coordinate, PlacesError>, LineKind)
    /// In metres: that of the route's point before.
    case elevation(Double, LineKind)
    /// More about the location before, for a route's sake.
    case waypointDetails([Property])
    case segmentEnd
    /// A polygon, which has no rings unless polygons are read.
    case polygon(Result<[[Vertex]], PlacesError>)
  }

  /// A GPX route is a plan, which a track in the same file overrules.
  enum LineKind { case track, plan }

  /// Keeps the receiver's own errors from being blamed on the file.
  private struct ReceiverFailure: Error { let cause: any Error }

  private static let pieceBytes = 1 << 18
  private static let maximumStreamedByteCount = 512 << 20

  private let name: String
  private let options: ReadingOptions
  private var receive: (Item) throws -> Void
  private var rowCount = 0
  private var pointCount = 0
  private var columns = PropertyColumns()
  /// Whether nothing has been said of the current entry: no place, no point of a line and no problem.
  private(set) var isEntryUnanswered = false
  /// Whether the document is one of an archive's, to which its links may lead.
  private(set) var isInArchive = false

  init(name: String, options: ReadingOptions, receive: @escaping (Item) throws -> Void) {
    self.name = name
    self.options = options
    self.receive = receive
  }

  var subject: ReadingOptions.Subject { options.subject }
  var readsPolygons: Bool { subject == .polygons }
  var columnChoice: ColumnChoice? { options.columns }
  var keepsCells: Bool { options.keepsCells }
  var limits: FileLimits? { options.limits }

  func read(_ bytes: [UInt8]) throws { try blamingFile { try bytes.withUnsafeBytes(readWhole) } }

  func read(_ source: ByteSource) throws {
    try blamingFile {
      var start: [UInt8] = []
      while FileKind(of: start) == nil, start.count < Self.pieceBytes, try source.read(Self.pieceBytes, into: &start) {}
      if options.isStreaming, FileKind(of: start) == .table { return try readTable(start, continuing: source) }
      if options.isStreaming, !keepsCells, isJSON(start) {
        var lines = JSONLines(start, continuing: source)
        guard let unread = try lines.read(for: self) else { return }
        start = unread
      }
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
      try skip(line: line, name: name, because: "\(error)", isError: true, remedy: (error as? PlacesError)?.remedy)
    }
  }

  func skip(line: Int, name entry: String?, because cause: String, isError: Bool = false, remedy: Remedy? = nil) throws
  {
    try countPoint()
    let reason = "skipped \(entry.map { "'\($0.prefix(60))'" } ?? "an entry"): \(cause)"
    try send(.problem(Feed.Problem(line: line, isError: isError, file: name, reason: reason, remedy: remedy)))
  }

  func note(_ message: String?) throws { if let message { try send(.notice("\(name): \(message)")) } }

  func addRoutePoint(line: Int, to kind: LineKind = .track, position: () throws -> Coordinate) throws {
    try countPoint()
    try send(.routePoint(result(of: position, line: line), kind))
  }

  /// For the point that was last added to a line. Text that is no number is no elevation.
  func addElevation(_ text: String?, to kind: LineKind = .track) throws {
    guard subject == .route, let meters = text.flatMap({ Double($0.trimmed) }), meters.isFinite else { return }
    try send(.elevation(meters, kind))
  }

  /// For the location that was last added.
  func addWaypointDetails(_ properties: [Property]) throws {
    if subject == .route { try send(.waypointDetails(properties)) }
  }

  /// For a whole segment whose points have been counted.
  func addSegment(_ points: [NumberPair], line: Int) throws {
    for point in points { try send(.routePoint(result(of: point.coordinate, line: line), .track)) }
    try endSegment()
  }

  func endSegment() throws { try send(.segmentEnd) }

  func addPolygon(line: Int, rings: () throws -> [[Vertex]]) throws {
    try checkCancellation()
    try send(.polygon(readsPolygons ? result(of: rings, line: line) : .success([])))
  }

  private var byteLimit: Int { options.isStreaming ? Self.maximumStreamedByteCount : Feed.maximumByteCount }

  /// A fault of the value is the receiver's to weigh. A limit or a cancellation ends the reading.
  private func result<Value>(of work: () throws -> Value, line: Int) throws -> Result<Value, PlacesError> {
    do {
      return try .success(work())
    } catch let error as PlacesError where error.code == .invalidInput {
      return .failure(error.at(file: name, line: line))
    }
  }

  private func beginRow(cells: [TypedValue]) throws {
    rowCount += 1
    try send(.row(FeedRow(number: rowCount, cells: cells)))
  }

  private func send(_ item: Item) throws {
    switch item {
    case .row: isEntryUnanswered = true
    case .location, .problem, .routePoint: isEntryUnanswered = false
    case .polygon where readsPolygons: isEntryUnanswered = false
    default: break
    }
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

  /// A table without a header may start with any character, and its columns are then given in order or by number.
  private func isJSON(_ bytes: some Collection<UInt8>) -> Bool {
    FileKind(of: bytes) == .json && options.columns?.picksByName != false
  }

  private func readWhole(_ bytes: UnsafeRawBufferPointer) throws {
    guard bytes.count <= byteLimit else {
      throw PlacesError(.limitExceeded, "it is larger than \(byteLimit >> 20) MiB")
    }
    let kind = options.columns == nil || isJSON(bytes) ? FileKind(of: bytes) : nil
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
    isInArchive = true
    for part in try ZipArchive(bytes: bytes).documents(limit: limits?.byteCount ?? Feed.maximumByteCount) {
      try part.withUnsafeBytes(readDocument)
    }
  }

  private func readDocument(_ bytes: UnsafeRawBufferPointer) throws {
    let start = FileKind.contentStart(in: bytes)
    let content = UnsafeRawBufferPointer(rebasing: bytes[start...])
    let firstLine = 1 + bytes[..<start].count { $0 == UInt8(ascii: "\n") }
    guard FileKind(of: bytes) != .json else { return try readJSON(content, firstLine: firstLine) }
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

  private func readJSON(_ bytes: UnsafeRawBufferPointer, firstLine: Int) throws {
    if let fault = PlacesError.notText(bytes) { throw fault }
    let feed = try JSONFeed(bytes, firstLine: firstLine, for: self)
    try feed.announce()
    var scanner = JSONScanner(bytes, line: firstLine)
    while scanner.peek() != nil { try feed.read(root: scanner.value()) }
  }

  private func readTable(_ bytes: [UInt8], continuing source: ByteSource?) throws {
    if let fault = PlacesError.notText(bytes) { throw fault }
    if subject != .places, try WKTReader(for: self).read(bytes) { return }
    do {
      try readPlaces(in: TableStart(bytes, continuing: source, choice: options.columns))
    } catch let error as PlacesError {
      // Which columns would be a place's is of no use to someone who wants a line or a polygon.
      guard subject != .places, case .nameColumns = error.remedy else { throw error }
    }
  }

  private func readPlaces(in start: TableStart) throws {
    if start.header?.search.hasNumbers != true, try WKTReader(for: self).read(start.bytes) { return }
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
    try note(table.notice)
    while try table.advance() {
      do {
        try beginRow(cells: keepsCells ? table.cells().map(TypedValue.text) : [])
        // One field in another encoding means that the whole file is, so this is no mere bad entry.
        try addLocation(line: table.line, name: table.text(.title)) { try table.coordinate().refusingZero() }
      } catch let error as PlacesError {
        throw error.at(line: table.line)
      }
    }
  }
}
