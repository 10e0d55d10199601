import PlacesDB

/// A kind of XML document that has a heading and then a point for each article.
protocol XMLDialect {
  static func opening(_ summary: DocumentSummary) -> String
  static func point(for article: Article) -> String
  static var closing: String { get }
}

extension XMLDialect {
  /// Nothing, if there is no text.
  static func element(_ name: String, _ text: String?) -> String {
    text.map { "<\(name)>\($0.markupEscaped)</\(name)>" } ?? ""
  }
}

/// Gives each article once, however many origins it is near. The points wait in a spool, since the heading sums them up.
struct XMLWriter<Dialect: XMLDialect>: FormatWriter {
  private let output: Output
  private let points: ByteSpool
  /// Hashes take a tenth of the room. Two of a million articles share one once in some 30 million documents.
  private var seenHashes: Set<Int> = []

  init(_ output: Output) {
    self.output = output
    points = output.makeSpool()
  }

  mutating func write(_ report: Report) throws -> Int {
    let earlierCount = seenHashes.count
    try report.hits.forEachHit { hit in
      if seenHashes.insert(hit.id.hashValue).inserted { try points.append(Dialect.point(for: hit.article).utf8) }
    }
    return seenHashes.count - earlierCount
  }

  func finish(_ summary: DocumentSummary) throws {
    try output.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + Dialect.opening(summary))
    try points.withBytes(output.write(bytes:))
    try output.write(Dialect.closing)
  }
}
