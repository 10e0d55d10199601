import PlacesDB

/// Reads JSON Lines as they arrive, so that they may be of any length and a pipe is answered line by line.
struct JSONLines {
  /// What has not shown an entry on each line by then is a document.
  private static let maximumTrialBytes = 1 << 20

  private var bytes: [UInt8]
  private let source: ByteSource
  private var line = 1

  init(_ start: [UInt8], continuing source: ByteSource) {
    bytes = start
    self.source = source
  }

  /// If the text is a document after all, nothing is handed over, and the bytes that have been read are returned.
  mutating func read(for reader: GeoReader) throws -> [UInt8]? {
    var feed = settledFeed(for: reader)
    while feed == nil {
      guard bytes.count < Self.maximumTrialBytes, try source.read(DelimitedScanner.pieceBytes, into: &bytes) else {
        return bytes
      }
      feed = settledFeed(for: reader)
    }
    guard let feed else { return bytes }
    try feed.announce()
    if bytes.starts(with: [UInt8].byteOrderMark) { bytes.removeFirst([UInt8].byteOrderMark.count) }
    var hasMore = true
    while true {
      try readWholeValues(with: feed, hasMore: hasMore)
      guard hasMore else { return nil }
      guard bytes.count <= Feed.maximumByteCount else { throw PlacesError.entryTooLarge.at(line: line) }
      // A long entry is scanned again only when it has doubled, or the time would grow with its square.
      let wanted = bytes.count < DelimitedScanner.pieceBytes ? 0 : 2 * bytes.count
      repeat {
        hasMore = try source.read(DelimitedScanner.pieceBytes, into: &bytes)
      } while hasMore && bytes.count < wanted
    }
  }

  /// `nil` unless the whole lines so far are entries, and are enough to tell their keys.
  private func settledFeed(for reader: GeoReader) -> JSONFeed? {
    let start = FileKind.contentStart(in: bytes)
    guard bytes[start] == UInt8(ascii: "{"), let end = bytes.lastIndex(of: UInt8(ascii: "\n")), end > start else {
      return nil
    }
    let feed = bytes[start..<end].withUnsafeBytes { try? JSONFeed($0, firstLine: 1, for: reader) }
    return feed?.isSettledLineByLine == true ? feed : nil
  }

  /// Hands over the values that are whole and drops their bytes.
  private mutating func readWholeValues(with feed: JSONFeed, hasMore: Bool) throws {
    var usedCount = 0
    var nextLine = line
    try bytes.withUnsafeBytes { text in
      var scanner = JSONScanner(text, line: nextLine)
      while true {
        let hasValue = scanner.peek() != nil
        usedCount = scanner.offset
        nextLine = scanner.line
        guard hasValue else { return }
        do {
          try feed.read(root: scanner.value())
        } catch let error as PlacesError where error == JSONScanner.endsTooSoon && hasMore {
          return
        }
      }
    }
    bytes.removeFirst(usedCount)
    line = nextLine
  }
}
