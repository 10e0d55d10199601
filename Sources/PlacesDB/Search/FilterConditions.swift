/// The conditions of a filter that an article meets or fails by itself, prepared for one state of the file.
final class FilterConditions {
  /// Which part of an article the text must be found in.
  enum TextScope { case anywhere, title, notTitleAlone }

  private let connection: Connection
  private let textScope: TextScope
  private let types: Set<String>
  private let excludedTypes: Set<String>
  private let maximumDim: Distance?
  private let savedIDs: Set<Int>?
  /// Variable only for its scratch space.
  private var text: TextQuery?

  /// `nil` if the filter has none.
  init?(_ filter: Filter, textScope: TextScope = .anywhere, in reader: Reader) throws {
    guard filter.hasConditions else { return nil }
    connection = reader.connection
    self.textScope = textScope
    types = Set(filter.types.map { ArticleRecord.normalizedType($0) ?? "" })
    excludedTypes = Set(filter.excludedTypes.compactMap(ArticleRecord.normalizedType))
    maximumDim = filter.maximumDim
    savedIDs = filter.savedOnly ? try reader.savedArticleIDs() : nil
    if let words = filter.text, !words.allSatisfy(\.isWhitespace) { text = try TextQuery(words) }
  }

  func areMet(by article: Article) -> Bool {
    if !types.isEmpty, article.type.map(types.contains) != true { return false }
    if !excludedTypes.isEmpty, article.type.map(excludedTypes.contains) == true { return false }
    if let maximumDim, let dim = article.dim, dim > maximumDim { return false }
    if savedIDs?.contains(article.rowID) == false { return false }
    if textScope == .notTitleAlone, text?.matches(article, titleOnly: true) == true { return false }
    return text?.matches(article, titleOnly: textScope == .title) ?? true
  }

  /// The ids in a range that could meet them and lie in the box, where an index can tell.
  func shortlist(in ids: Range<Int>, near box: BoundingBox) -> Shortlist? {
    if let savedIDs { return Shortlist(savedIDs.filter(ids.contains).sorted()) }
    if text?.terms.isEmpty == true { return Shortlist([]) }
    guard text != nil || !types.isEmpty else { return nil }
    return Shortlist(in: ids, connection: connection) { [text, textScope, types] in
      TextTokens.expression(for: text, titleOnly: textScope == .title, types: types, near: box)
    }
  }
}

extension Filter {
  fileprivate var hasConditions: Bool {
    text != nil || !types.isEmpty || !excludedTypes.isEmpty || maximumDim != nil || savedOnly
  }
}
