import PlacesDB
import PlacesInput

/// The options of the questions that users ask as text, and the ``PlacesQuery`` that each question comes to.
package struct QueryOptions: Sendable {
  package static let near =
    [Option("radius", .distance, "Such as 500m, 10km or 3mi (default: 10km; when sorted by distance, any)")]
    + common(orders: [.top, .distance, .title])

  /// For a box or for polygons.
  package static let view =
    [
      Option("pins", .none, "Give what a map should draw: the best article of each cell, with the cell's count"),
      Option(
        "zoom", .wholeNumber, "For pins: the cells are the map tiles of this zoom (default: 5 to 10 across)"),
      Option("exact-counts", .none, "For pins: count on past 99, as a density map needs"),
    ] + common(orders: [.top, .distance, .title])

  package static let along =
    [
      Option("radius", .distance, "How far from the line (default: 1km)"),
      Option(
        "every", .distance, "The best of each stretch of this length, in travel order (3, unless a limit is given)"),
      Itinerary.option,
    ]
    + common(orders: [.top, .route, .distance, .title])

  package static let search =
    [Option("near", .place, "Prefer what is close to this place")] + common(orders: [.top, .title])

  package static let filters = [
    Option("match", .text(placeholder: "TEXT"), "Only with these words in the title or description", mayRepeat: true),
    Option("sights", .none, "Only what there is to see: the kinds from museum to street"),
    Option("kind", .list(kindNames), "Only these kinds: " + kindNames.joined(separator: ", ")),
    Option("exclude-kind", .list(kindNames), "None of these kinds"),
    Option("type", .text(placeholder: "LIST"), "Only these of Wikipedia's own types, such as landmark,mountain"),
    Option("exclude-type", .text(placeholder: "LIST"), "None of these types"),
    Option("max-dim", .distance, "Nothing larger than this across, such as 5km"),
    Option("saved", .none, "Only saved articles"),
    languages,
  ]

  package static let languages = Option(
    "lang", .text(placeholder: "LIST"), "Wikis in order of preference, such as da,en (default: all, in the order added)"
  )

  private static let kindNames = ArticleKind.allCases.map(\.rawValue)
  private static let defaultStretchLimit = 3
  private static let defaultNearRadius = Distance(kilometers: 10)
  private static let orderHelp: [PlacesQuery.Order: String] = [
    .top: "best first (default)",
    .distance: "the nearest",
    .title: "the best, alphabetically",
    .route: "the best, in travel order",
  ]

  /// All but the area.
  private var query = PlacesQuery()
  private let radius: Distance?
  /// What a search prefers to be close to.
  let nearPlace: Place?

  package init(_ values: OptionValues) throws {
    radius = try values.distance("radius")
    query.order = Self.orderHelp.keys.first { $0.name == values.text("sort") } ?? .top
    query.offset = try values.wholeNumber("offset") ?? 0
    query.filter = Filter(
      text: values.has("match") ? try values.values("match", \.self).joined(separator: " ") : nil,
      types: Set(values.list("type")), excludedTypes: Set(values.list("exclude-type")),
      maximumDim: try values.distance("max-dim"), savedOnly: values.has("saved"), languages: try values.languages())
    query.filter.kinds = try values.kinds("kind").union(values.has("sights") ? ArticleKind.sights : [])
    query.filter.excludedKinds = try values.kinds("exclude-kind")
    if values.has("pins") {
      query.subject = .pins(zoom: try values.wholeNumber("zoom"), countsExactly: values.has("exact-counts"))
      query.limit = .max
    } else if let name = ["zoom", "exact-counts"].first(where: values.has) {
      throw PlacesError(.invalidInput, "it is only for pins").blaming(option: name)
    }
    if let length = try values.distance("every") {
      query.subject = .stretches(every: length)
      query.limit = Self.defaultStretchLimit
      if !values.has("sort") { query.order = .route }
    }
    nearPlace = try values.value("near", Place.init(parsing:))
    query.limit = try values.count("limit") ?? query.limit
  }

  package var filter: Filter { query.filter }
  var limit: Int { query.limit }
  var isFirstPage: Bool { query.offset == 0 }

  func query(near center: Coordinate) -> PlacesQuery {
    let radius = radius ?? (query.order == .distance ? nil : Self.defaultNearRadius)
    return query(over: radius.map { .circle(around: center, radius: $0) } ?? .world(around: center))
  }

  package func query(in box: BoundingBox) -> PlacesQuery { query(over: .box(box)) }

  package func query(along route: Route) -> PlacesQuery {
    query(over: .corridor(along: route, radius: radius ?? .defaultRouteRadius))
  }

  func query(matching text: String, near center: Coordinate?) -> PlacesQuery {
    var query = query(over: center.map(Area.world(around:)) ?? .world)
    query.subject = .matches(text)
    return query
  }

  func query(over area: Area) -> PlacesQuery {
    var query = query
    query.area = area
    return query
  }

  private static func common(orders: [PlacesQuery.Order]) -> [Option] {
    let meanings = orders.map { "\($0.name): \(orderHelp[$0] ?? "")" }
    return [
      Option("limit", .count, "How many articles (default: 50)"),
      Option("offset", .wholeNumber, "Pass over this many first, for the next page"),
      Option("sort", .choice(orders.map(\.name)), meanings.joined(separator: "; ")),
    ] + filters
  }
}
