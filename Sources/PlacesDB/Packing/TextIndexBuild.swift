/// Builds the text indexes of a rewrite on a second thread, while the first writes the rows.
struct TextIndexBuild {
  private let articles: RankedArticles
  private var remainingIDs: Range<Int>
  private var building: Background<[Segment]>?

  init(startingWith articles: RankedArticles) {
    self.articles = articles
    remainingIDs = articles.ids
    startNextSegments()
  }

  mutating func finish(in connection: Connection) throws {
    var writers = try TextIndex.Content.allCases.map {
      try SegmentWriter(emptying: $0.rawValue, connection: connection)
    }
    while let segments = try building?.wait() {
      startNextSegments()
      for (index, segment) in segments.enumerated() { try writers[index].write(segment) }
    }
    for writer in writers { try writer.finish() }
  }

  /// One for each index.
  private mutating func startNextSegments() {
    let ids = remainingIDs.prefix(PostingLists.greatestRowCount)
    remainingIDs = remainingIDs.dropFirst(ids.count)
    building =
      ids.isEmpty
      ? nil
      : Background { [articles] in try TextIndex.Content.allCases.map { try Self.segment(of: $0, ids, articles) } }
  }

  private static func segment(of content: TextIndex.Content, _ ids: Range<Int>, _ articles: RankedArticles) throws
    -> Segment
  {
    let lists = PostingLists()
    var tokens = TextTokens()
    try articles.forEach(in: ids) { id, article in
      let view = article.view
      let title = view[.title] ?? ""
      switch content {
      case .words: tokens.replace(withWordsOf: title)
      case .parts:
        tokens.replace(
          with: IndexedText(
            title: title, description: view[.description], type: view[.type], position: view.head.coordinate))
      }
      lists.add(tokens.utf8, id: id)
    }
    return try lists.segment()
  }
}
