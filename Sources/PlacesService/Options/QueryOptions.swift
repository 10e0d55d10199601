import PlacesDB
import PlacesParsing

extension AnyOption {
  package static let radius = Option.distance(
    "radius", "Such as 500m, 10km or 3mi (default: 10km; when sorted by distance, any)")
  package static let limit = Option.count("limit", "How many articles (default: 50)")
  static let offset = Option.wholeNumber("offset", "Pass over this many first, for the next page")
  /// Each question offers some of the orders, and explains those.
  package static let sort = Option<PlacesQuery.Order>(
    "sort", choices: [.top, .route, .distance, .here, .title], named: \.name, "")
  package static let near = Option("near", .place, "Prefer what is close to this place", parse: Place.init(parsing:))
  static let prefix = Flag("prefix", "Complete a name from its first letters")
  package static let every = Option.distance(
    "every", "The best of each stretch of this length, in travel order (3, unless a limit is given)")

  package static let pins = Flag(
    "pins", "Give what a map should draw: the best article of each cell, with the cell's count")
  static let zoom = Option.wholeNumber(
    "zoom", "For pins: the cells are the map tiles of this zoom (default: 5 to 10 across)")
  static let exactCounts = Flag("exact-counts", "For pins: count on past 99, as a density map needs")

  package static let count = Flag("count", "Give the exact number of articles in place of a list")
  static let countedBy = Option("by", choices: ["kind"], named: \.self, "For counts: also count each kind")
  /// The same text as `radius`, for a question that takes several.
  static let radii = Option(
    radius.name, .distance, radius.help + ". Counts take several, as 500m,2km", parse: parseRadii)

  static let match = Option(
    "match", .text(placeholder: "TEXT"), "Only with these words in the title or description",
    parseAll: { $0.joined(separator: " ") })
  static let sights = Flag("sights", "Only what there is to see: the kinds from museum to street")
  static let kinds = Option(
    "kind", .list(kindNames), "Only these kinds: " + kindNames.joined(separator: ", "), parseAll: parseKinds)
  static let excludedKinds = Option("exclude-kind", .list(kindNames), "None of these kinds", parseAll: parseKinds)
  static let types = Option(
    "type", .text(placeholder: "LIST"), "Only these of Wikipedia's own types, such as landmark,mountain",
    parseAll: { Set($0.listItems) })
  static let excludedTypes = Option(
    "exclude-type", .text(placeholder: "LIST"), "None of these types", parseAll: { Set($0.listItems) })
  static let maximumDim = Option.distance("max-dim", "Nothing larger than this across, such as 5km")
  package static let countries = Option<Set<Country>>(
    "country", .text(placeholder: "LIST"), "Only in these countries, by code or name, such as NL,Belgium",
    parseAll: { texts in
      // An empty list would pass everything.
      Set(try (texts.listItems.isEmpty ? [""] : texts.listItems).map(Country.init(_:)))
    })
  package static let savedOnly = Flag("saved", "Only what is on any of your lists")
  package static let lists = Option<Set<String>>(
    "list", .text(placeholder: "NAME"), "Only what is on this list; repeat it for several", parseAll: { Set($0) })
  package static let languages = Option<[String]>(
    "lang", .text(placeholder: "LIST"),
    "Wikis in order of preference, such as da,en (default: all, in the order added)",
    parseAll: { texts in
      let names = texts.listItems.map { $0.lowercased() }
      try names.forEach(Wiki.validate)
      return names
    })

  package static let box = Option(
    "bbox", .text(placeholder: "W,S,E,N"), "West, south, east, north, as 4.85,52.35,4.95,52.40",
    parse: BoundingBox.init(parsing:))

  private static let kindNames = ArticleKind.allCases.map(\.rawValue)

  private static let maximumRadiusCount = 20

  /// A comma ends a distance only after its unit, since the one in `1,5km` belongs to the number.
  ///
  /// Most requests come through here, and compiling a regular expression would take a quarter of their time.
  private static func parseRadii(_ text: String) throws -> [Distance] {
    var isAfterUnit = false
    let pieces = text.split(maxSplits: maximumRadiusCount, omittingEmptySubsequences: false) { character in
      let endsDistance = character == ";" || character == "," && isAfterUnit
      if !character.isWhitespace { isAfterUnit = character.isLetter }
      return endsDistance
    }
    guard pieces.count <= maximumRadiusCount else {
      throw PlacesError(.limitExceeded, "it takes at most \(maximumRadiusCount) distances")
    }
    return try pieces.map { try Distance(parsing: String($0)) }.distinct { $0.meters.rounded(decimals: 6) }
  }

  private static func parseKinds(_ texts: [String]) throws -> Set<ArticleKind> {
    guard texts.last?.last != "," else {
      throw PlacesError(.invalidInput, "write the list without spaces, as museum,castle")
    }
    // An empty list would pass everything.
    let names = texts.listItems.isEmpty ? [""] : texts.listItems
    return Set(try names.map(ArticleKind.init(parsing:)))
  }
}

/// The options of the questions that users ask as text, and the ``PlacesQuery`` that each question comes to.
package struct QueryOptions: Sendable {
  package static let near: [AnyOption] =
    [.radii, .count, .countedBy] + common(orders: [.top, .distance, .here, .title])

  /// For a box or for polygons.
  package static let view: [AnyOption] =
    [.pins, .zoom, .exactCounts, .count, .countedBy] + common(orders: [.top, .distance, .here, .title])

  package static let routeRadius: AnyOption = .radius.described(as: "How far from the line (default: 1km)")

  package static let along: [AnyOption] =
    [routeRadius, .every, .via] + common(orders: [.top, .route, .distance, .here, .title])

  package static let search: [AnyOption] = [.near, .prefix] + common(orders: [.top, .title])

  /// The filters that tell nothing of the user.
  package static let publicFilters: [AnyOption] = [
    .match, .sights, .kinds, .excludedKinds, .types, .excludedTypes, .maximumDim, .countries, .languages,
  ]
  package static let filters = publicFilters + [.savedOnly, .lists]

  private static let defaultStretchLimit = 3
  private static let defaultNearRadius = Distance(kilometers: 10)
  private static let orderHelp: [PlacesQuery.Order: String] = [
    .top: "best first (default)",
    .distance: "the nearest",
    .here: "what you are probably looking at",
    .title: "the best, alphabetically",
    .route: "the best, in travel order",
  ]

  /// All but the area.
  private var query = PlacesQuery()
  /// Only counts have more than one.
  private let radii: [Distance]
  /// What a search prefers to be close to.
  let nearPlace: Place?
  /// Whether a search's text is only the start of a name.
  let completes: Bool

  package init(_ values: OptionValues) throws {
    radii = try values[.radii] ?? []
    query.order = try values[.sort] ?? .top
    query.offset = try values[.offset] ?? 0
    query.filter = try Filter(
      text: values[.match], types: values[.types] ?? [], excludedTypes: values[.excludedTypes] ?? [],
      maximumDim: values[.maximumDim], savedOnly: values[.savedOnly], lists: values[.lists] ?? [],
      languages: values[.languages] ?? [])
    query.filter.kinds = try values[.kinds] ?? []
    if values[.sights] { query.filter.kinds.formUnion(ArticleKind.sights) }
    query.filter.excludedKinds = try values[.excludedKinds] ?? []
    query.filter.countries = try values[.countries] ?? []
    if values[.pins] {
      query.subject = .pins(zoom: try values[.zoom], countsExactly: values[.exactCounts])
      query.limit = .max
    } else if let option = [.zoom, .exactCounts].first(where: values.has) {
      throw option.refusal("it is only for pins")
    }
    if let length = try values[.every] {
      query.subject = .stretches(every: length)
      query.limit = Self.defaultStretchLimit
      if !values.has(.sort) { query.order = .route }
    }
    completes = values[.prefix]
    nearPlace = try values[.near]
    query.limit = try values[.limit] ?? query.limit
    query.counting = try Self.counting(by: values, radii: radii)
  }

  package var counting: Counting? { query.counting }

  package var filter: Filter { query.filter }
  /// The most hits that one answer has.
  var limit: Int { counting == nil ? query.limit : 0 }
  var isFirstPage: Bool { query.offset == 0 }
  /// How far a question near a place reaches. `nil` is any distance.
  private var nearRadius: Distance? { radii.max() ?? (query.order == .distance ? nil : Self.defaultNearRadius) }

  package func query(near center: Coordinate) -> PlacesQuery {
    query(over: nearRadius.map { .circle(around: center, radius: $0) } ?? .world(around: center))
  }

  package func query(in box: BoundingBox) -> PlacesQuery { query(over: .box(box)) }

  package func query(along route: Route) -> PlacesQuery {
    query(over: .corridor(along: route, radius: radii.first ?? .defaultRouteRadius))
  }

  func query(matching text: String, near center: Coordinate?) -> PlacesQuery {
    var query = query(over: center.map(Area.world(around:)) ?? .world)
    query.subject = completes ? .completions(text) : .matches(text)
    return query
  }

  /// Answers `query(near:)` for each of some points: with its counts if it asks for those, or else with its first article.
  func answers(around centers: [Coordinate], in database: PlacesDatabase) throws -> PointAnswers {
    if let counting { return try database.counts(counting, around: centers, filter: filter) }
    return try database.first(in: query.order, around: centers, within: nearRadius, filter: filter)
  }

  func query(over area: Area) -> PlacesQuery {
    var query = query
    query.area = area
    return query
  }

  private static func counting(by values: OptionValues, radii: [Distance]) throws -> Counting? {
    guard values[.count] else {
      if values.has(.countedBy) { throw AnyOption.countedBy.refusal("it is only for counts") }
      if radii.count > 1 { throw AnyOption.radius.refusal("only counts take several") }
      return nil
    }
    if let option = [.limit, .offset, .sort, .pins, .fields, .withText].first(where: values.has) {
      throw option.refusal("it is for a list of articles, and not for counts")
    }
    return Counting(radii: radii, isByKind: values.has(.countedBy))
  }

  private static func common(orders: [PlacesQuery.Order]) -> [AnyOption] {
    let meanings = orders.map { "\($0.name): \(orderHelp[$0] ?? "")" }
    let sort = AnyOption.sort.described(as: meanings.joined(separator: "; "), syntax: .choice(orders.map(\.name)))
    return [.limit, .offset, sort] + filters
  }
}
