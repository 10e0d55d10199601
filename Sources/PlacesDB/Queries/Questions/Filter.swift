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
  public var kinds: Set<ArticleKind>
  /// None of these kinds. An article without a kind passes.
  public var excludedKinds: Set<ArticleKind>
  /// If not empty, only these types, such as `landmark` or `city`.
  public var types: Set<String>
  /// None of these types. An article without a type passes.
  public var excludedTypes: Set<String>
  /// Nothing larger than this across. An article of unknown size passes.
  public var maximumDim: Distance?
  /// If not empty, only articles whose ``Article/country`` is one of these.
  public var countries: Set<Country>
  /// Only what is on any of the user's lists, and the articles on those subjects in other languages.
  public var savedOnly: Bool
  /// If not empty, only what is on these of the user's lists. A query throws if there is no list of such a name.
  public var lists: Set<String>
  /// The wikis to use, the preferred one first; if empty, all of them in the order added.
  ///
  /// A place that matches the query in several of them appears once, as the article of the most preferred.
  public var languages: [String]

  /// Makes a filter. With no arguments it passes every article.
  public init(
    text: String? = nil, kinds: Set<ArticleKind> = [], excludedKinds: Set<ArticleKind> = [], types: Set<String> = [],
    excludedTypes: Set<String> = [], maximumDim: Distance? = nil, countries: Set<Country> = [], savedOnly: Bool = false,
    lists: Set<String> = [], languages: [String] = []
  ) {
    self.text = text
    self.kinds = kinds
    self.excludedKinds = excludedKinds
    self.types = types
    self.excludedTypes = excludedTypes
    self.maximumDim = maximumDim
    self.countries = countries
    self.savedOnly = savedOnly
    self.lists = lists
    self.languages = languages
  }

  /// Passes what is there to go and see.
  public static let sights = Filter(kinds: ArticleKind.sights)

  /// Whether it passes only what the user has saved.
  package var keepsToLists: Bool { savedOnly || !lists.isEmpty }
}

extension Filter: Codable {
  private enum CodingKeys: String, CodingKey {
    case text, kinds, types, countries, lists, languages
    case excludedKinds = "excluded_kinds"
    case excludedTypes = "excluded_types"
    case maximumDim = "maximum_dim_m"
    case savedOnly = "saved_only"
  }

  /// Reads a filter. A condition that is left out is none, so a stored filter outlives the release that wrote it.
  public init(from decoder: any Decoder) throws {
    let values = try decoder.container(keyedBy: CodingKeys.self)
    func value<Value: Decodable>(_ key: CodingKeys) throws -> Value? {
      try values.decodeIfPresent(Value.self, forKey: key)
    }
    try self.init(
      text: value(.text), kinds: value(.kinds) ?? [], excludedKinds: value(.excludedKinds) ?? [],
      types: value(.types) ?? [], excludedTypes: value(.excludedTypes) ?? [], maximumDim: value(.maximumDim),
      countries: value(.countries) ?? [], savedOnly: value(.savedOnly) ?? false, lists: value(.lists) ?? [],
      languages: value(.languages) ?? [])
  }
}
