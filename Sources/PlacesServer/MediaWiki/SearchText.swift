import PlacesDB

/// What CirrusSearch's syntax asks for: words, and the circle of a `nearcoord:` or `neartitle:`.
struct SearchText {
  private static let defaultRadius = Distance(kilometers: 5)
  /// Taken for words, these would silently find something else.
  private static let otherKeywords: Set<Substring> = [
    "intitle", "incategory", "deepcat", "deepcategory", "insource", "hastemplate", "linksto", "morelike",
    "morelikethis",
    "prefix", "subpageof", "articletopic", "inlanguage", "contentmodel", "haswbstatement", "pageid", "prefer-recent",
    "boost-templates", "boost-nearcoord", "boost-neartitle", "filetype",
  ]

  private(set) var words: [String] = []
  private(set) var area: Area?

  init(_ text: String, askedOf module: ActionModule) throws {
    // A quotation holds its spaces.
    for term in text.matches(of: /(?:[^\s"]|"[^"]*"?)+/).map(\.output) {
      let keyword = term.contains(":") ? term.prefix { $0 != ":" } : ""
      let value = String(term.dropFirst(keyword.count + 1).filter { $0 != "\"" })
      let isOperator = term == "OR" || term == "NOT" || term.count > 1 && (term.first == "-" || term.first == "!")
      let isFuzzy = term.contains("~")
      let isPlace = keyword == "nearcoord" || keyword == "neartitle"
      guard !isOperator, !isFuzzy, !Self.otherKeywords.contains(keyword), !isPlace || area == nil else {
        throw module.error("unsupported", "The search syntax \"\(term)\" is not supported.")
      }
      if isPlace {
        area = try Self.circle(value, keyword: String(keyword), askedOf: module)
      } else if term != "AND" {
        words.append(String(term))
      }
    }
  }

  /// As on Wikipedia, one that cannot be read only warns, and then limits nothing.
  private static func circle(_ value: String, keyword: String, askedOf module: ActionModule) throws -> Area? {
    func ignore(_ fault: String, _ text: String) -> Area? {
      module.request.module("search").warn("geodata-search-feature-" + fault, text)
      return nil
    }
    var parts = value.split(separator: ",", omittingEmptySubsequences: false).map(String.init)
    let given = parts.count > 1 ? radius(parts[0]) : nil
    if keyword == "nearcoord", parts.count == 3, given == nil {
      return ignore("invalid-distance", "The geo distance '\(parts[0])' provided to 'nearcoord' could not be parsed.")
    }
    if given != nil { parts.removeFirst() }
    if keyword == "neartitle" {
      let title = PageSet.normalize(parts.joined(separator: ","))
      guard let article = try module.request.article(titled: title, followsRedirects: true) else {
        return ignore("unknown-title", "The title '\(title)' provided to 'neartitle' is not stored.")
      }
      return .circle(around: article.coordinate, radius: given ?? defaultRadius)
    }
    let degrees = parts.map { Double($0) ?? .nan }
    guard degrees.count == 2, let center = try? Coordinate(latitude: degrees[0], longitude: degrees[1]) else {
      return ignore(
        "invalid-coordinates", "The geo coordinates '\(value)' provided to 'nearcoord' could not be parsed.")
    }
    return .circle(around: center, radius: given ?? defaultRadius)
  }

  /// Whole metres or kilometres.
  private static func radius(_ text: String) -> Distance? {
    if text.hasSuffix("km") { return UInt(text.dropLast(2)).map(Distance.init(kilometers:)) }
    return text.hasSuffix("m") ? UInt(text.dropLast()).map(Distance.init(meters:)) : nil
  }
}
