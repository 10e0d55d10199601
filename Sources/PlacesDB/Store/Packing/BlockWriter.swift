/// Puts records together as the bytes of one ``RecordBlock``, in which descriptions share their endings.
struct BlockBuilder {
  /// A shorter ending saves less than it costs to join.
  private static let shortestSharedLength = 12

  private let output = TextBuffer(capacity: 4096)
  private var starts: [Int] = []
  /// Where the descriptions lie that are written out whole.
  private var wholeDescriptions: [Range<Int>] = []

  /// `nil` stands for a record that has been removed, and keeps the indexes of the others.
  mutating func block(of articles: some Collection<StagedArticle?>, wikiID: Int) -> [UInt8] {
    output.removeAll()
    starts.removeAll(keepingCapacity: true)
    wholeDescriptions.removeAll(keepingCapacity: true)
    BlockDirectory.append(wikiID: wikiID, starts: Array(repeating: 0, count: articles.count), to: output)
    for article in articles {
      starts.append(article == nil ? 0 : output.count)
      if let article { append(article) }
    }
    let directory = TextBuffer()
    BlockDirectory.append(wikiID: wikiID, starts: starts, to: directory)
    var bytes = Array(output.bytes)
    bytes.replaceSubrange(..<directory.count, with: directory.bytes)
    return bytes
  }

  /// How many of the first articles fit a block of that size. At least one does.
  mutating func fittingCount(of articles: ArraySlice<StagedArticle>, byteCount: Int) -> Int {
    output.removeAll()
    wholeDescriptions.removeAll(keepingCapacity: true)
    var count = 0
    for article in articles.prefix(RecordBlock.capacity) {
      append(article)
      // An offset may take a byte more once the directory stands before the records.
      let size = BlockDirectory.byteCount(ofRecordCount: count + 1) + output.count + 2
      guard count == 0 || size <= byteCount && article.wikiID == articles.first?.wikiID else { break }
      count += 1
    }
    return count
  }

  private mutating func append(_ article: StagedArticle) {
    let shared = article.view.bytes(of: .description).map { longestSharedEnding(with: $0) } ?? 0..<0
    let own = RecordEncoder(output: output).append(article.view, head: article.head, sharing: shared)
    if shared.isEmpty, own.count >= Self.shortestSharedLength { wholeDescriptions.append(own) }
  }

  private func longestSharedEnding(with description: some BidirectionalCollection<UInt8>) -> Range<Int> {
    var longest = 0..<0
    let written = output.bytes
    for earlier in wholeDescriptions {
      var start = earlier.upperBound
      for byte in description.reversed() {
        guard start > earlier.lowerBound, written[start - 1] == byte else { break }
        start -= 1
      }
      if earlier.upperBound - start > longest.count { longest = start..<earlier.upperBound }
    }
    return longest.count >= Self.shortestSharedLength ? longest : 0..<0
  }
}

/// Cuts the records of each leaf into blocks, and writes them to `placesdb_block`.
///
/// Blocks are cut so that together they fill half a page of the file exactly. That only makes the file smaller: a block
/// of any size is read correctly.
struct BlockWriter {
  private static let halfPageBytes = 2040
  /// What SQLite adds to a row.
  private static let rowOverhead = 12

  private let insert: Statement
  private var builder = BlockBuilder()
  private var bytesLeft = halfPageBytes

  init(_ connection: Connection) throws { insert = try connection.prepare("INSERT INTO placesdb_block VALUES (?, ?)") }

  /// Writes the articles in blocks that are numbered from `first`, and returns their addresses.
  mutating func write(_ articles: [StagedArticle], from first: Int32) throws -> [RecordAddress] {
    // In this order their bytes are scattered.
    for article in articles { article.prefetchBytes() }
    var addresses: [RecordAddress] = []
    var rest = articles[...]
    var number = first
    while let next = rest.first {
      if bytesLeft < next.view.bytes.count + 2 * Self.rowOverhead { bytesLeft = Self.halfPageBytes }
      let members = rest.prefix(builder.fittingCount(of: rest, byteCount: bytesLeft - Self.rowOverhead))
      let block = builder.block(of: members.lazy.map { $0 }, wikiID: Int(next.wikiID))
      insert.bind(number, at: 1)
      insert.bind(block, at: 2)
      try insert.run()
      addresses += (0..<members.count).map { RecordAddress(block: number, index: $0) }
      bytesLeft -= block.count + Self.rowOverhead
      rest.removeFirst(members.count)
      number += 1
    }
    return addresses
  }
}
