import PlacesDB

/// What CirrusSearch's syntax asks for: words, and the circle of a `nearcoord:` or `neartitle:`.
struct SearchText {
  private static let defaultRadius = Distance(kilometers: 5)
  private static let minimumMeters = 10.0
  /// CirrusSearch takes yards besides our own units.
  private static let metersPerYard = 0.9144
  /// Taken for words, these would silently find something else.
  private static let otherKeywords: Set<Substring> = [
    "intitle", "incategory", "deepcat", "deepcategory", "insource", "hastemplate", "linksto", "morelike",
    "morelikethis",
    "prefix", "subpageof", "articletopic", "inlanguage", "contentmodel", "haswbstatement", "pageid", "prefer-recent",
    "boost-templates", "boost-nearcoord", "boost-neartitle", "filetype",
  ]

  private(set) var words: [String] = []
  private(set) var area: Area?
  /// The page that `neartitle:` names.
  private(set) var origin: Article?
  private let module: ActionModule

  init(_ text: String, askedOf module: ActionModule) throws {
    self.module = module
    for term in Self.terms(of: text) {
      let keyword = term.contains(":") ? term.prefix { $0 != ":" } : ""
      let value = String(term.dropFirst(keyword.count + 1).filter { $0 != "\"" })
      let isOperator = term == "OR" || term == "NOT" || term.count > 1 && (term.first == "-" || term.first == "!")
      let isFuzzy = term.contains("~")
      let isPlace = keyword == "nearcoord" || keyword == "neartitle"
      guard !isOperator, !isFuzzy, !Self.otherKeywords.contains(keyword), !isPlace || area == nil else {
        throw module.error("unsupported", "The search syntax \"\(term)\" is not supported.")
      }
      if keyword == "nearcoord" {
        readNearCoord(value)
      } else if keyword == "neartitle" {
        try readNearTitle(value)
      } else if term != "AND" {
        words.append(String(term))
      }
    }
  }

  /// The pieces between spaces. A quotation holds its spaces.
  private static func terms(of text: String) -> [Substring] {
    var isInQuotation = false
    return text.split { character in
      if character == "\"" { isInQuotation.toggle() }
      return character.isWhitespace && !isInQuotation
    }
  }

  /// `[radius,]lat,lon`.
  private mutating func readNearCoord(_ value: String) {
    let parts = value.split(separator: ",", maxSplits: 2, omittingEmptySubsequences: false)
    guard let radius = parts.count == 3 ? Self.radius(parts[0]) : Self.defaultRadius else {
      return warn(of: .distance, parts[0], after: "nearcoord")
    }
    let degrees = parts.suffix(2).map { Double(String($0).trimmed) ?? .nan }
    guard degrees.count == 2, let center = try? Coordinate(latitude: degrees[0], longitude: degrees[1]) else {
      return warn(of: .coordinates, value[...], after: "nearcoord")
    }
    area = .circle(around: center, radius: radius)
  }

  /// `[radius,]title`. A title may itself start as a radius does, so the whole value is tried first.
  private mutating func readNearTitle(_ value: String) throws {
    var radius = Self.defaultRadius
    origin = try page(titled: value)
    if origin == nil {
      let parts = value.split(separator: ",", maxSplits: 1, omittingEmptySubsequences: false)
      guard parts.count == 2 else { return warn(of: .coordinates, value[...], after: "neartitle") }
      guard let given = Self.radius(parts[0]) else { return warn(of: .distance, parts[0], after: "neartitle") }
      radius = given
      origin = try page(titled: String(parts[1]))
      if origin == nil { warn(of: .title, parts[1], after: "neartitle") }
    }
    area = origin.map { .circle(around: $0.coordinate, radius: radius) }
  }

  private func page(titled typed: String) throws -> Article? {
    try module.request.title(meantBy: typed).flatMap { try module.request.article(titled: $0, followsRedirects: true) }
  }

  /// A whole number and a unit, rounded to whole metres.
  private static func radius(_ text: Substring) -> Distance? {
    let digits = text.prefix { $0.isASCII && $0.isNumber }
    let symbol = String(text[digits.endIndex...])
    let metersPerUnit = symbol == "yd" ? metersPerYard : Distance.Unit(rawValue: symbol)?.meters
    guard let count = Double(digits), let metersPerUnit else { return nil }
    let meters = min(count * metersPerUnit, Earth.halfCircumference + 1).rounded()
    return Distance(validMeters: max(meters, minimumMeters))
  }

  private enum Fault: String {
    case coordinates = "invalid-coordinates"
    case distance = "invalid-distance"
    case title = "unknown-title"
  }

  /// As on Wikipedia, a circle that cannot be read only warns, and then limits nothing.
  private func warn(of fault: Fault, _ value: Substring, after keyword: String) {
    let given = "'\(value)' provided to '\(keyword)'"
    let text =
      switch fault {
      case .coordinates: "The geo coordinates \(given) could not be parsed."
      case .distance: "The geo distance \(given) could not be parsed."
      case .title: "The title \(given) is not stored."
      }
    module.request.module("search").warn("geodata-search-feature-" + fault.rawValue, text)
  }
}
