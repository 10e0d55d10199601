/// Which articles a query may return. All conditions apply together, before the limit.
public struct Filter: Sendable, Hashable {
  /// Words that must all be in the title or description, in any order, whatever their case, accents and punctuation.
  ///
  /// In a title a word may lie inside a longer one; otherwise, and under three letters, it must start a word.
  /// Blank text is no condition.
  public var text: String?
  /// If not empty, only these kinds, such as ``ArticleKind/sights``.
  ///
  /// An article without a kind fails, and ``PlacesDatabase/articlesWithoutKind(passedOverBy:)`` names the best such.
  public var kinds: Set<ArticleKind> = []
  /// None of these kinds. An article without a kind passes.
  public var excludedKinds: Set<ArticleKind> = []
  /// If not empty, only these types, such as `landmark` or `city`.
  public var types: Set<String>
  /// None of these types. An article without a type passes.
  public var excludedTypes: Set<String>
  /// Nothing larger than this across. An article of unknown size passes.
  public var maximumDim: Distance?
  /// If not empty, only articles whose ``Article/country`` is one of these.
  public var countries: Set<Country> = []
  /// Only saved articles, and those on their subjects in other languages.
  public var savedOnly: Bool
  /// The wikis to use, the preferred one first; if empty, all of them in the order added.
  ///
  /// A place that matches the query in several of them appears once, as the article of the most preferred.
  public var languages: [String]

  /// Makes a filter. With no arguments it passes every article.
  public init(
    text: String? = nil, kinds: Set<ArticleKind> = [], excludedKinds: Set<ArticleKind> = [], types: Set<String> = [],
    excludedTypes: Set<String> = [], maximumDim: Distance? = nil, savedOnly: Bool = false, languages: [String] = []
  ) {
    self.text = text
    self.kinds = kinds
    self.excludedKinds = excludedKinds
    self.types = types
    self.excludedTypes = excludedTypes
    self.maximumDim = maximumDim
    self.savedOnly = savedOnly
    self.languages = languages
  }
}

extension Filter {
  /// Makes a filter that passes what lies in these countries.
  public init(countries: Set<Country>) {
    self.init()
    self.countries = countries
  }

  /// Passes what is there to go and see.
  public static let sights = Filter(kinds: ArticleKind.sights)
}
