/// The conditions of a filter that an article meets or fails by itself, prepared for one state of the file.
final class FilterConditions {
  /// Which part of an article the text must be found in.
  enum TextScope: Equatable {
    case anywhere, title, notTitleAlone
    /// Anywhere, and the title must also have these folded words whole.
    case wholeWords([[UInt32]])
  }

  /// What the rows that meet the conditions satisfy in one of the text indexes.
  private struct IndexedCondition {
    let formula: TokenFormula
    let index: TextIndex.Content
  }

  private let reader: Reader
  private let textScope: TextScope
  private let types: Set<String>
  private let excludedTypes: Set<String>
  /// A bit for the code of each kind that passes, and the lowest for having none.
  private let kindBits: UInt32
  /// Format 1 has no indexes of kinds, types and whole words.
  private let isIndexed: Bool
  private let maximumDim: Distance?
  private let savedIDs: Set<Int>?
  /// Variable only for its scratch space.
  private var text: TextQuery?
  /// Those that hold every packed article that meets the conditions, or `nil` if the filter names none.
  private(set) var groups: [ArticleGroup]?
  /// Whether all articles of the groups meet them.
  private(set) var areSettledByGroups = false
  /// Each cell of a map has a scan of its own.
  private var madeSieve: IDSieve?
  private lazy var indexedCondition = makeIndexedCondition()

  init(_ filter: Filter, textScope: TextScope = .anywhere, in reader: Reader) throws {
    self.reader = reader
    self.textScope = textScope
    types = Set(filter.types.map { ArticleRecord.normalizedType($0) ?? "" })
    excludedTypes = Set(filter.excludedTypes.compactMap(ArticleRecord.normalizedType))
    maximumDim = filter.maximumDim
    savedIDs = filter.savedOnly ? try reader.savedArticleIDs() : nil
    isIndexed = reader.formatVersion >= 2
    let allowedBits = filter.kinds.isEmpty ? .max : Self.bits(of: filter.kinds)
    kindBits = allowedBits & ~Self.bits(of: filter.excludedKinds)
    if let words = filter.text, !words.allSatisfy(\.isWhitespace) { text = try TextQuery(words) }
    guard isIndexed, !filter.kinds.isEmpty || !types.isEmpty else { return }
    let kinds = filter.kinds.subtracting(filter.excludedKinds)
    groups = filter.kinds.isEmpty ? types.map(ArticleGroup.type) : ArticleGroup.holding(kinds)
    let hasOthers = text != nil || maximumDim != nil || savedIDs != nil || !excludedTypes.isEmpty
    areSettledByGroups = !hasOthers && (types.isEmpty || kindBits == .max)
  }

  private static func bits(of kinds: Set<ArticleKind>) -> UInt32 { kinds.reduce(0) { $0 | 1 << $1.code } }

  /// By the kind that an entry of `recent_index` has in it.
  func mayBeMet(byRecent entry: NodeEntry) -> Bool { !isIndexed || kindBits >> (entry.worst &- entry.best) & 1 == 1 }

  func areMet(by article: Article) -> Bool {
    if kindBits != .max, kindBits >> (article.kind?.code ?? 0) & 1 == 0 { return false }
    if !types.isEmpty, article.type.map(types.contains) != true { return false }
    if !excludedTypes.isEmpty, article.type.map(excludedTypes.contains) == true { return false }
    if let maximumDim, let dim = article.dim, dim > maximumDim { return false }
    if savedIDs?.contains(article.rowID) == false { return false }
    if case .wholeWords(let words) = textScope, !Set(words).isSubset(of: FoldedText(article.title).words) {
      return false
    }
    if textScope == .notTitleAlone, text?.matches(article, titleOnly: true) == true { return false }
    return text?.matches(article, titleOnly: textScope == .title) ?? true
  }

  /// The ids in a range that could meet them and lie in the box, where an index can tell.
  func shortlist(in ids: Range<Int>, near box: BoundingBox) -> Shortlist? {
    if let known = knownIDs { return Shortlist(known.filter(ids.contains).sorted()) }
    guard let condition = indexedCondition else { return nil }
    return Shortlist(in: ids, from: condition.index, connection: reader.connection) {
      var formula = condition.formula
      if condition.index == .parts { formula.require(anyOf: GridTokens.covering(box)) }
      return formula.expression
    }
  }

  /// Whether a shortlist or a sieve would tell more than the groups do.
  var hasIndex: Bool { savedIDs != nil || text != nil || !types.isEmpty && !areSettledByGroups || !wholeWords.isEmpty }

  /// `nil` if no index can tell, or only one that is not in the cache and that it may not read.
  func sieve(mayRead: Bool) throws -> IDSieve? {
    if madeSieve == nil { madeSieve = try makeSieve(mayRead: mayRead) }
    return madeSieve
  }

  private func makeSieve(mayRead: Bool) throws -> IDSieve? {
    if let known = knownIDs {
      return IDSieve(clauses: [[[IDSet(below: reader.packedIDEnd) { known.forEach($0.insert) }]]])
    }
    return try indexedCondition.flatMap { try reader.sieve(for: $0.formula, in: $0.index, mayRead: mayRead) }
  }

  /// Text with no letters in it matches nothing.
  private var knownIDs: Set<Int>? { savedIDs ?? (text?.terms.isEmpty == true ? [] : nil) }

  private var wholeWords: [[UInt32]] {
    guard isIndexed, case .wholeWords(let words) = textScope else { return [] }
    return words
  }

  private func makeIndexedCondition() -> IndexedCondition? {
    guard wholeWords.isEmpty else {
      return IndexedCondition(formula: TokenFormula(allOf: wholeWords.map(String.init(letters:))), index: .words)
    }
    guard text != nil || !types.isEmpty else { return nil }
    return IndexedCondition(
      formula: TextTokens.formula(for: text, titleOnly: textScope == .title, types: types), index: .parts)
  }
}

extension Filter {
  var hasConditions: Bool {
    text != nil || !types.isEmpty || !excludedTypes.isEmpty || maximumDim != nil || savedOnly || !kinds.isEmpty
      || !excludedKinds.isEmpty
  }
}
