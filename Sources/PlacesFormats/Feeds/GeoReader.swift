import PlacesDB

/// Reads the places and lines of a file, whatever its format, and hands over each as it is found.
struct GeoReader {
  enum Item {
    case location(Location)
    case name(Feed.Name)
    case problem(Feed.Problem)
    case routePoint(Coordinate)
    case routeFault(PlacesError)
    case segmentEnd
  }

  /// Keeps the receiver's own errors from being blamed on the file.
  private struct ReceiverFailure: Error { let cause: any Error }

  private enum Format { case archive, xml, json, table }

  static let greatestDepth = 100
  private static let pieceBytes = 1 << 18

  private static let greatestStreamedByteCount = 512 << 20

  private let name: String
  /// Whether the receiver keeps nothing. Then a table is read as it arrives, and a document may be larger.
  private let isStreaming: Bool
  /// Whether the receiver can tell where a name is.
  private let allowsNames: Bool
  private let receive: (Item) throws -> Void

  init(name: String, isStreaming: Bool = false, allowsNames: Bool, receive: @escaping (Item) throws -> Void) {
    self.name = name
    self.isStreaming = isStreaming
    self.allowsNames = allowsNames
    self.receive = receive
  }

  func read(_ bytes: [UInt8]) throws { try blamingFile { try bytes.withUnsafeBytes(readDocument) } }

  func read(_ source: ByteSource) throws {
    try blamingFile {
      var start: [UInt8] = []
      while Self.format(of: start) == nil, start.count < Self.pieceBytes, try source.read(Self.pieceBytes, into: &start)
      {}
      if isStreaming, Self.format(of: start) == .table {
        try Self.refuseBinary(start)
        return try readTable(start, continuing: source)
      }
      let spool = ByteSpool()
      var piece = start
      while !piece.isEmpty, spool.count <= byteLimit {
        try spool.append(piece)
        piece = []
        _ = try source.read(Self.pieceBytes, into: &piece)
      }
      try spool.withBytes(readDocument)
    }
  }

  func addLocation(line: Int, name: String?, position: () throws -> Coordinate) throws {
    switch Result(catching: position) {
    case .success(let coordinate): try send(.location(Location(name: name, coordinate: coordinate)))
    case .failure(let error): try skip(line: line, name: name, because: "\(error)", isError: true)
    }
  }

  func skip(line: Int, name entry: String?, because cause: String, isError: Bool = false) throws {
    let subject = entry.map { "'\($0.prefix(60))'" } ?? "an entry"
    try send(.problem(Feed.Problem(line: line, isError: isError, file: name, reason: "skipped \(subject): \(cause)")))
  }

  func addRoutePoint(line: Int, position: () throws -> Coordinate) throws {
    switch Result(catching: position) {
    case .success(let point): try send(.routePoint(point))
    case .failure(let error): try send(.routeFault(PlacesError(.invalidInput, "\(error)").at(file: name, line: line)))
    }
  }

  func endSegment() throws { try send(.segmentEnd) }

  private var byteLimit: Int { isStreaming ? Self.greatestStreamedByteCount : Feed.greatestByteCount }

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

  /// Where the first thing stands that is neither a byte-order mark nor white space.
  private static func contentStart(in bytes: some Collection<UInt8>) -> Int {
    let mark = bytes.starts(with: [UInt8].byteOrderMark) ? 3 : 0
    return mark + bytes.dropFirst(mark).prefix { $0 <= UInt8(ascii: " ") && $0 != 0 }.count
  }

  /// `nil` while the bytes are too few to tell.
  private static func format(of bytes: some Collection<UInt8>) -> Format? {
    if bytes.starts(with: ZipArchive.signature) { return .archive }
    guard
      bytes.count >= ZipArchive.signature.count || bytes.first == UInt8(ascii: "[") || bytes.first == UInt8(ascii: "{")
    else { return nil }
    return switch bytes.dropFirst(contentStart(in: bytes)).first {
    case nil: nil
    case UInt8(ascii: "<"): .xml
    case UInt8(ascii: "{"), UInt8(ascii: "["): .json
    default: .table
    }
  }

  private static func refuseBinary(_ bytes: some Collection<UInt8>) throws {
    if bytes.prefix(1000).contains(0) { throw PlacesError.notUTF8 }
  }

  private func readDocument(_ bytes: UnsafeRawBufferPointer) throws {
    guard bytes.count <= byteLimit else {
      throw PlacesError(.limitExceeded, "it is larger than \(byteLimit >> 20) MiB")
    }
    guard Self.format(of: bytes) == .archive else { return try readText(bytes) }
    for part in try ZipArchive(bytes: bytes).documents(limit: Feed.greatestByteCount) {
      try part.withUnsafeBytes(readText)
    }
  }

  private func readText(_ bytes: UnsafeRawBufferPointer) throws {
    try Self.refuseBinary(bytes)
    let start = Self.contentStart(in: bytes)
    let content = UnsafeRawBufferPointer(rebasing: bytes[start...])
    let firstLine = 1 + bytes[..<start].count { $0 == UInt8(ascii: "\n") }
    switch Self.format(of: bytes) {
    case .xml: try XMLFeed.read(content, firstLine: firstLine, for: self)
    case .json: try JSONFeed(reader: self).read(content, firstLine: firstLine)
    default: try readTable(Array(bytes), continuing: nil)
    }
  }

  private func readTable(_ start: [UInt8], continuing source: ByteSource?) throws {
    let start = try TableStart(start, continuing: source)
    if allowsNames, var list = try NameList(start) {
      while let text = try list.next() { try send(.name(Feed.Name(text: text, file: name, line: list.line))) }
      return
    }
    var table = try DelimitedTable(start)
    while try table.advance() {
      do {
        // One field in another encoding means that the whole file is, so this is no mere bad entry.
        try addLocation(line: table.line, name: table.text(.title)) { try table.coordinate() }
      } catch let error as PlacesError {
        throw error.at(line: table.line)
      }
    }
  }
}
