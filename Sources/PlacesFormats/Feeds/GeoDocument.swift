import PlacesDB

/// The places and lines of a file, whatever its format. Each format's reader reports to it.
package struct GeoDocument {
  static let greatestDepth = 100

  let name: String
  private(set) var locations: [Location] = []
  private(set) var problems: [Feed.Problem] = []
  private(set) var segments: [[Coordinate]] = []
  private(set) var routeFault: PlacesError?
  private var isSegmentOpen = false

  /// `-` is standard input.
  package init(path: String) throws {
    let source = try ByteSource(path: path)
    try self.init(source.readAll(limit: Feed.greatestByteCount), name: source.name)
  }

  package init(_ bytes: [UInt8], name: String) throws {
    self.name = name
    do {
      guard bytes.count <= Feed.greatestByteCount else {
        throw PlacesError(.limitExceeded, "it is larger than \(Feed.greatestByteCount >> 20) MiB")
      }
      let isArchive = bytes.starts(with: ZipArchive.signature)
      for part in try isArchive ? ZipArchive(bytes: bytes).documents(limit: Feed.greatestByteCount) : [bytes] {
        try read(part)
      }
    } catch let error as PlacesError {
      throw error.at(name)
    }
  }

  init(name: String) { self.name = name }

  private mutating func read(_ bytes: [UInt8]) throws {
    guard !bytes.prefix(1000).contains(0) else { throw PlacesError.notUTF8 }
    let content = bytes.dropFirst(bytes.starts(with: [UInt8].byteOrderMark) ? 3 : 0)
    let start = content.firstIndex { $0 > UInt8(ascii: " ") } ?? content.endIndex
    switch content[start...].first {
    case UInt8(ascii: "<"):
      try XMLFeed.read(content[start...], firstLine: 1 + content[..<start].count { $0 == 0x0a }, into: &self)
    case UInt8(ascii: "{"), UInt8(ascii: "["):
      try readJSON(content)
    default:
      var table = try DelimitedTable(bytes)
      while try table.advance() {
        // One cell in another encoding means that the whole file is, so this is no mere bad entry.
        let name = try table.text(.title)
        addLocation(line: table.line, name: name) { try table.coordinate() }
      }
    }
  }

  mutating func addLocation(line: Int, name: String?, position: () throws -> Coordinate) {
    do {
      locations.append(Location(name: name, coordinate: try position()))
    } catch {
      skip(line: line, name: name, because: "\(error)", isError: true)
    }
  }

  mutating func skip(line: Int, name entry: String?, because cause: String, isError: Bool = false) {
    let subject = entry.map { "'\($0.prefix(60))'" } ?? "an entry"
    problems.append(
      Feed.Problem(line: line, isError: isError, description: "\(name), line \(line): skipped \(subject): \(cause)"))
  }

  mutating func addRoutePoint(line: Int, position: () throws -> Coordinate) {
    do {
      let point = try position()
      if !isSegmentOpen { segments.append([]) }
      isSegmentOpen = true
      segments[segments.count - 1].append(point)
    } catch {
      routeFault = routeFault ?? PlacesError(.invalidInput, "\(name), line \(line): \(error)")
    }
  }

  mutating func endSegment() { isSegmentOpen = false }
}
