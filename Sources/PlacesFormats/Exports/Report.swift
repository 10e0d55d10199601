import PlacesDB

/// One query's answer with what was asked, ready to be written in any ``ReportFormat``.
public struct Report: Sendable {
  package struct Entry: Sendable {
    package let article: Article
    package var distance: Distance?
    package var distanceAlong: Distance?
    var pin: Pin?
    package var introduction: String?
    package var picture: Picture?
  }

  package let heading: String
  package let coverage: Coverage
  package var entries: [Entry]
  var origin: Location?
  var radius: Distance?
  var route: Route?

  /// A report of the articles around a place.
  public init(_ answer: Answer<NearbyArticle>, around origin: Location, radius: Distance?) {
    let place = origin.name.map { "\($0) (\(origin.coordinate))" } ?? origin.description
    heading = radius.map { "Within \($0) of \(place)" } ?? "Nearest to \(place)"
    coverage = answer.coverage
    self.origin = origin
    self.radius = radius
    entries = answer.articles.map { Entry(article: $0.article, distance: $0.distance) }
  }

  /// A report of the articles along a route.
  public init(_ answer: Answer<RouteArticle>, along route: Route, named name: String, radius: Distance) {
    heading = "Within \(radius) of \(name) (\(route.length) long)"
    coverage = answer.coverage
    self.route = route
    self.radius = radius
    entries = answer.articles.map { Entry(article: $0.article, distance: $0.distance, distanceAlong: $0.distanceAlong) }
  }

  /// A report of articles that have no centre: a viewport's, or a search's.
  public init(_ answer: Answer<Article>, heading: String) {
    self.heading = heading
    coverage = answer.coverage
    entries = answer.articles.map { Entry(article: $0) }
  }

  /// A report of a map's pins.
  public init(_ answer: Answer<Pin>, heading: String) {
    self.heading = heading
    coverage = answer.coverage
    entries = answer.articles.map { Entry(article: $0.article, pin: $0) }
  }

  /// Adds each article's stored introduction and picture, which the HTML page shows.
  public mutating func addContent(from database: PlacesDatabase) throws {
    for index in entries.indices {
      entries[index].introduction = try database.introduction(of: entries[index].article)
      entries[index].picture = try database.picture(of: entries[index].article)
    }
  }

  /// Lists the articles alphabetically, whatever their case and accents.
  public mutating func sortByTitle() {
    entries = entries.map { (key: FoldedText($0.article.title).sortKey, entry: $0) }
      .sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.entry)
  }

  /// Lists the articles of a route in travel order.
  public mutating func sortAlongRoute() {
    entries.sort { $0.distanceAlong?.meters ?? 0 < $1.distanceAlong?.meters ?? 0 }
  }

  /// What the reader must know about missing articles, if anything.
  package var coverageNotice: String? {
    switch coverage {
    case .full, .unknown: nil
    case .partial: "Only part of this area was fetched, so articles may be missing."
    case .none: "None of this area was fetched, so articles may be missing."
    }
  }

  /// The compass point in which an entry lies from the origin.
  func direction(of entry: Entry) -> String? {
    guard let origin, let distance = entry.distance, distance.meters >= 0.5 else { return nil }
    let bearing = origin.coordinate.bearing(to: entry.article.coordinate)
    return ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][Int((bearing + 22.5) / 45) % 8]
  }
}

extension Article {
  package static let sampleNotice = "Model-written sample data, with approximate positions and an invented order."

  /// The licence notice, or for the sample its label.
  package var credit: String { isSample ? Self.sampleNotice : wiki.attribution }
}

extension [Report] {
  /// Each article once, although it may be near several origins.
  package var articles: [Article] { flatMap(\.entries).map(\.article).distinct(by: \.id) }

  /// The notice of each wiki that is shown.
  var credits: [String] { flatMap(\.entries).map(\.article).distinct(by: \.wiki.name).map(\.credit) }

  var notices: String { (credits + Set(compactMap(\.coverageNotice)).sorted()).joined(separator: " ") }
}

extension Pin {
  var countText: String { "\(count)" + (isCountCapped ? "+" : "") }
}
