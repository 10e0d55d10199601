/// The articles of a shape that a name matches: exact titles, then other title matches, then the rest, each best first.
struct NameSearch {
  private let name: String
  private let filter: Filter
  private let selection: WikiSelection
  private let shape: any Shape

  init(_ name: String, filter: Filter, selection: WikiSelection, shape: any Shape) {
    var filter = filter
    filter.text = [name, filter.text].compactMap { $0 }.joined(separator: " ")
    self.name = name
    self.filter = filter
    self.selection = selection
    self.shape = shape
  }

  private var isBlank: Bool { name.allSatisfy(\.isWhitespace) }

  func run(limit: Int, _ receive: HitReceiver) throws {
    let anywhere = try ArticleSelector(filter, in: selection)
    guard !isBlank else { return }
    let exact = try selection.reader.articles(titledLike: name)
      .compactMap { try anywhere.hit(for: $0, in: shape) }
      .sorted { $0.article.outranks($1.article) }
    try exact.prefix(limit).forEach(receive)

    let exactIDs = Set(exact.map(\.article.rowID))
    var count = exact.count
    for scope in [FilterConditions.TextScope.title, .notTitleAlone] where count < limit {
      // The exact titles are found again, and passed over.
      let wanted = min(limit - count, .max - exact.count) + exact.count
      try RankSearch(ArticleSelector(filter, in: selection, textScope: scope), in: shape).run(limit: wanted) { hit in
        guard count < limit, !exactIDs.contains(hit.article.rowID) else { return }
        count += 1
        try receive(hit)
      }
    }
  }

  /// By distance alone, however well each matches.
  func runNearest(limit: Int, _ receive: HitReceiver) throws {
    guard !isBlank else { return }
    try NearestSearch(ArticleSelector(filter, in: selection), in: shape).run(limit: limit, receive)
  }
}
