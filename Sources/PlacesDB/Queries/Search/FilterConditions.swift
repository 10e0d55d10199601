/// The conditions of a filter that an article meets or fails by itself, prepared for one state of the file.
final class FilterConditions {
  /// Which part of an article the text must be found in.
  enum TextScope: Equatable {
    case anywhere, title, notTitleAlone
    /// Anywhere, and the title must also have these folded words whole.
    case wholeWords([[UInt32]])
    /// Anywhere, and the title must also start so.
    case titleStart(TitleStart)
  }

  private let snapshot: Snapshot
  private let textScope: TextScope
  private let types: Set<String>
  private let excludedTypes: Set<String>
  /// A bit for the code of each kind that passes, and the lowest for having none.
  private let kindBits: UInt32
  private let maximumDim: Distance?
  private let savedIDs: Set<Int>?
  private let hiddenIDs: Set<Int>
  /// The places that only the filter's lists have. No index knows them, so each search offers them itself.
  let listedPlaces: [Article]
  let territory: Territory?
  /// The words to find. This is a variable only because matching uses its scratch space.
  private var text: TextQuery?
  /// The groups that hold every packed article that meets the conditions, or `nil` if the filter names none.
  private(set) var groups: [ArticleGroup]?
  /// Whether every article of the groups meets the conditions.
  private(set) var areSettledByGroups = false
  /// The filter's ids, once they are read. They are kept because each cell of a map has a scan of its own.
  private var madeFilterIDs: IDSet?
  /// What the articles that meet the conditions satisfy in the text index.
  private lazy var formula = makeFormula()

  init(_ filter: Filter, textScope: TextScope = .anywhere, in snapshot: Snapshot) throws {
    self.snapshot = snapshot
    self.textScope = textScope
    types = Set(filter.types.map { ArticleRecord.normalizedType($0) ?? "" })
    excludedTypes = Set(filter.excludedTypes.compactMap(ArticleRecord.normalizedType))
    maximumDim = filter.maximumDim
    let listed = filter.keepsToLists ? try snapshot.saved.listed(on: filter.lists) : nil
    savedIDs = listed?.articleIDs
    hiddenIDs = try snapshot.savedTraces.hiddenIDs()
    listedPlaces = listed?.ownPlaces ?? []
    territory = filter.countries.isEmpty ? nil : Territory(filter.countries)
    let allowedBits = filter.kinds.isEmpty ? .max : Self.bits(of: filter.kinds)
    kindBits = allowedBits & ~Self.bits(of: filter.excludedKinds)
    if let words = filter.text, !words.allSatisfy(\.isWhitespace) { text = try TextQuery(words) }
    guard !filter.kinds.isEmpty || !types.isEmpty else { return }
    let kinds = filter.kinds.subtracting(filter.excludedKinds)
    groups = filter.kinds.isEmpty ? types.map(ArticleGroup.type) : ArticleGroup.holding(kinds)
    let hasOthers = text != nil || maximumDim != nil || savedIDs != nil || !excludedTypes.isEmpty || territory != nil
    areSettledByGroups = !hasOthers && hiddenIDs.isEmpty && (types.isEmpty || kindBits == .max)
  }

  private static func bits(of kinds: Set<ArticleKind>) -> UInt32 { kinds.reduce(0) { $0 | 1 << $1.code } }

  /// Whether an entry of `recent_index` may meet the conditions, going by the kind that it has in it.
  func mayBeMet(byRecent entry: NodeEntry) -> Bool { kindBits >> entry.recentKindCode & 1 == 1 }

  func areMet(by article: Article) -> Bool {
    if kindBits != .max, kindBits >> (article.kind?.code ?? 0) & 1 == 0 { return false }
    if !types.isEmpty, article.type.map(types.contains) != true { return false }
    if !excludedTypes.isEmpty, article.type.map(excludedTypes.contains) == true { return false }
    if let maximumDim, let dim = article.dim, dim > maximumDim { return false }
    if savedIDs?.contains(article.rowID) == false, !article.isOnlyListed { return false }
    if !hiddenIDs.isEmpty, hiddenIDs.contains(article.rowID) { return false }
    if territory?.contains(article.coordinate) == false { return false }
    if case .wholeWords(let words) = textScope, !Set(words).isSubset(of: FoldedText(article.title).words) {
      return false
    }
    if case .titleStart(let start) = textScope, !start.starts(article.title) { return false }
    if textScope == .notTitleAlone, text?.matches(article, titleOnly: true) == true { return false }
    return text?.matches(article, titleOnly: textScope == .title) ?? true
  }

  /// Whether a set of ids would tell more than the groups do.
  var hasIndex: Bool { savedIDs != nil || text != nil || !types.isEmpty && !areSettledByGroups || !wholeWords.isEmpty }

  /// A set that holds every packed article that meets the conditions.
  ///
  /// `nil` if no index can tell, or only one that is not in the cache and that this may not read.
  func filterIDs(mayRead: Bool) throws -> IDSet? {
    if madeFilterIDs == nil { madeFilterIDs = try makeFilterIDs(mayRead: mayRead) }
    return madeFilterIDs
  }

  /// The ids of the recent articles that could meet the conditions, or `nil` if no index can tell.
  func recentCandidates() throws -> [Int]? {
    if let known = knownIDs { return known.filter { $0 >= snapshot.textIndex.packedIDEnd } }
    return try formula.map { try snapshot.textIndex.recentIDs(satisfying: $0) }
  }

  private func makeFilterIDs(mayRead: Bool) throws -> IDSet? {
    let index = snapshot.textIndex
    if let known = knownIDs { return IDSet(known, below: index.packedIDEnd) }
    guard let formula else { return nil }
    return mayRead ? try index.packedIDs(satisfying: formula) : index.cachedPackedIDs(satisfying: formula)
  }

  /// The only ids that can match, if no index is needed to tell: the saved ones, or none for text without letters.
  private var knownIDs: Set<Int>? { savedIDs ?? (text?.terms.isEmpty == true ? [] : nil) }

  private var wholeWords: [[UInt32]] {
    guard case .wholeWords(let words) = textScope else { return [] }
    return words
  }

  private func makeFormula() -> TokenFormula? {
    if case .titleStart(let start) = textScope { return TextTokens.formula(for: start, in: text) }
    guard wholeWords.isEmpty else { return TokenFormula(allOf: wholeWords.map { TextTokens.wholeWord($0) }) }
    guard text != nil || !types.isEmpty else { return nil }
    return TextTokens.formula(for: text, titleOnly: textScope == .title, types: types)
  }
}

extension Filter {
  var hasConditions: Bool {
    text != nil || !types.isEmpty || !excludedTypes.isEmpty || maximumDim != nil || keepsToLists || !kinds.isEmpty
      || !excludedKinds.isEmpty || !countries.isEmpty
  }
}
