/// Puts records together as the bytes of one ``RecordBlock``, in which descriptions share their endings.
struct BlockBuilder {
  /// A shorter ending saves less than it costs to join.
  private static let shortestSharedLength = 12

  private let output = TextBuffer(capacity: 4096)
  private let block = TextBuffer(capacity: 4096)
  /// Where each record starts in the output, or `nil` for one that has been removed.
  private var starts: [Int?] = []
  /// Where the descriptions lie that are written out whole.
  private var wholeDescriptions: [Range<Int>] = []

  /// How many records the last block holds.
  var count: Int { starts.count }

  /// A block of as many of the first articles as fit that size. At least one does.
  ///
  /// `nil` stands for a record that has been removed, and keeps the indexes of the others.
  mutating func block(of articles: some Sequence<StagedArticle?>, wikiID: Int, fitting byteCount: Int = .max) -> [UInt8]
  {
    output.removeAll()
    starts.removeAll(keepingCapacity: true)
    wholeDescriptions.removeAll(keepingCapacity: true)
    for article in articles.prefix(RecordBlock.capacity) {
      let start = output.count
      if let article { append(article) }
      guard starts.isEmpty || output.count + BlockDirectory.byteCount(ofRecordCount: count + 1) <= byteCount else {
        output.removeLast(output.count - start)
        break
      }
      starts.append(article == nil ? nil : start)
    }
    block.removeAll()
    BlockDirectory.append(wikiID: wikiID, starts: starts, to: block)
    block.append(bytes: output.bytes)
    return Array(block.bytes)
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
      let ofSameWiki = rest.lazy.prefix { $0.wikiID == next.wikiID }.map(Optional.some)
      let block = builder.block(of: ofSameWiki, wikiID: Int(next.wikiID), fitting: bytesLeft - Self.rowOverhead)
      insert.bind(number, at: 1)
      insert.bind(block, at: 2)
      try insert.run()
      addresses += (0..<builder.count).map { RecordAddress(block: number, index: $0) }
      bytesLeft -= block.count + Self.rowOverhead
      rest.removeFirst(builder.count)
      number += 1
    }
    return addresses
  }
}
