/// A filter, prepared for one state of the file.
final class Criteria {
  /// Which part of an article the text must be found in.
  enum TextScope { case anywhere, title, notTitleAlone }

  let reader: Reader
  /// Most preferred first.
  let wikis: [StoredWiki]
  /// Whether a wiki was asked for that the file does not have.
  let lacksWiki: Bool
  var textScope = TextScope.anywhere
  /// Off for a copy, which needs every language's article.
  var hidesTranslations: Bool
  var translationsCountAnywhere = false

  private let hasConditions: Bool
  private var text: TextQuery?
  private var types: Set<String> = []
  private var excludedTypes: Set<String> = []
  private var maximumDim: Distance?
  private var savedIDs: Set<Int>?

  init(_ filter: Filter, reader: Reader) throws {
    self.reader = reader
    if filter.languages.isEmpty {
      wikis = reader.wikis
      lacksWiki = false
    } else {
      let names = filter.languages.count == 1 ? filter.languages : filter.languages.distinct { $0 }
      wikis = names.compactMap(reader.wiki(named:))
      lacksWiki = wikis.count < names.count
    }
    hidesTranslations = wikis.count > 1
    hasConditions =
      filter.text != nil || !filter.types.isEmpty || !filter.excludedTypes.isEmpty || filter.maximumDim != nil
      || filter.savedOnly
    guard hasConditions else { return }
    if let words = filter.text, !words.allSatisfy(\.isWhitespace) { text = try TextQuery(words) }
    types = Set(filter.types.map { ArticleRecord.normalizedType($0) ?? "" })
    excludedTypes = Set(filter.excludedTypes.compactMap(ArticleRecord.normalizedType))
    maximumDim = filter.maximumDim
    if filter.savedOnly {
      savedIDs = Set(try reader.connection.rows("SELECT article FROM saved_article") { $0.int(0) }.compactMap { $0 })
    }
  }

  /// Whether every packed article of the wikis passes, so that counting them needs no rows.
  var passesAll: Bool { !hasConditions && !hidesTranslations }

  /// The article's place in the region, unless it is outside, fails the filter, or gives way to another language.
  @inline(__always)
  func admit<Shape: Region>(_ article: Article, in region: Shape) throws -> Shape.Measure? {
    guard let measure = region.measure(article.coordinate), passes(article) else { return nil }
    return try hidesTranslations && hasPreferredTranslation(article, in: region) ? nil : measure
  }

  @inline(__always)
  func passes(_ article: Article) -> Bool {
    (wikis.count == reader.wikis.count || wikis.contains { $0 === article.storedWiki })
      && (!hasConditions || meetsConditions(article))
  }

  func hasPreferredTranslation(_ article: Article, in region: some Region) throws -> Bool {
    guard let item = article.wikidataNumber, article.storedWiki !== wikis.first else { return false }
    let preferred = wikis.prefix { $0 !== article.storedWiki }
    let scope = textScope
    textScope = .anywhere
    defer { textScope = scope }
    return try reader.articles(where: "wikidata = ?", item).contains { other in
      preferred.contains { $0 === other.storedWiki } && passes(other)
        && (translationsCountAnywhere || region.measure(other.coordinate) != nil)
    }
  }

  /// The ids in a range that could pass and lie in the box, where an index can tell.
  func shortlist(in ids: Range<Int>, near box: BoundingBox) -> Shortlist? {
    guard hasConditions else { return nil }
    if let savedIDs { return Shortlist(savedIDs.filter(ids.contains).sorted()) }
    if text?.terms.isEmpty == true { return Shortlist([]) }
    guard text != nil || !types.isEmpty else { return nil }
    return Shortlist(in: ids, connection: reader.connection) { [text, textScope, types] in
      TextTokens.expression(for: text, titleOnly: textScope == .title, types: types, near: box)
    }
  }

  private func meetsConditions(_ article: Article) -> Bool {
    if !types.isEmpty, article.type.map(types.contains) != true { return false }
    if !excludedTypes.isEmpty, article.type.map(excludedTypes.contains) == true { return false }
    if let maximumDim, let dim = article.dim, dim > maximumDim { return false }
    if savedIDs?.contains(article.rowID) == false { return false }
    if textScope == .notTitleAlone, text?.matches(article, titleOnly: true) == true { return false }
    return text?.matches(article, titleOnly: textScope == .title) ?? true
  }
}
