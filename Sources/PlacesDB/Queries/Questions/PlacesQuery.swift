/// A question for a database: where to look, in what order, how many, and which.
///
///     var query = PlacesQuery(.circle(around: here, radius: Distance(kilometers: 10)))
///     query.filter.text = "museum"
///     let answer = try await places.answer(query)
public struct PlacesQuery: Sendable, Hashable {
  /// Which articles come within the limit, and how they are listed. Later releases may add orders.
  public struct Order: Sendable, Hashable {
    /// What options call it.
    package let name: String

    /// The best, best first.
    public static let top = Order(name: "top")
    /// The nearest, nearest first: to a circle's centre, the middle of a box or of polygons' bounds, or a route's line.
    public static let distance = Order(name: "distance")
    /// What one is probably looking at: the nearest, with fame weighed against distance and with sights preferred.
    public static let here = Order(name: "here")
    /// The best, listed alphabetically, whatever their case and accents.
    public static let title = Order(name: "title")
    /// The best, listed in travel order. Without a route it is the same as ``top``.
    public static let route = Order(name: "route")

    /// Whether the order measures from the area's centre or line.
    package var goesByDistance: Bool { self == .distance || self == .here }
  }

  /// What is asked for in the area. Later releases may add subjects.
  public struct Subject: Sendable, Hashable {
    package enum Kind: Hashable {
      case articles
      case pins(zoom: Int?, countsExactly: Bool)
      case matches(String)
      case completions(String)
      case stretches(Distance)
    }

    package let kind: Kind

    /// The articles of the area.
    public static let articles = Subject(kind: .articles)

    /// What a map should draw: the best article of each cell, with the cell's count. Pins have no order by distance.
    ///
    /// The cells are the Web Mercator tiles of a zoom from 0 to 24; by default five to ten span the area. At most
    /// 4,096 may touch it. In a box they are judged whole, so a pin and its count stay put when the map pans, and a cell
    /// whose best article lies outside gives no pin. Any other area cuts its cells.
    ///
    /// Counting stops at ``Pin/maximumCount`` unless it `countsExactly`, which visits every article of the cells.
    public static func pins(zoom: Int? = nil, countsExactly: Bool = false) -> Subject {
      Subject(kind: .pins(zoom: zoom, countsExactly: countsExactly))
    }

    /// The articles with a name. First comes what the name resolves to, then those with it as their title, as an other
    /// name or before a qualifier, then titles with its words whole, then with parts of words, then the rest.
    ///
    /// The text is matched as ``Filter/text`` describes. The filter's own text, if any, must be found too. In
    /// ``Area/world(around:)``, what is close to the point is preferred.
    public static func matches(_ text: String) -> Subject { Subject(kind: .matches(text)) }

    /// The articles whose name starts with the text, for a search field. Case, accents and punctuation do not matter.
    ///
    /// An exact title comes first, and the rest go by rank. In ``Area/world(around:)``, what lies within 50 km of the
    /// point has two points more of score.
    public static func completions(_ text: String) -> Subject { Subject(kind: .completions(text)) }

    /// The best articles of each stretch of a corridor's route. The limit and the offset count within each stretch.
    public static func stretches(every length: Distance) -> Subject { Subject(kind: .stretches(length)) }
  }

  /// Where to look.
  public var area: Area
  /// What to look for.
  public var subject: Subject
  /// Which come first.
  public var order: Order
  /// The most results to give; `.max` is all.
  public var limit: Int
  /// How many of the best, or of the nearest, to pass over first.
  public var offset: Int
  /// Which articles count. It applies before the offset and the limit.
  public var filter: Filter
  /// If set, the question's `QueryResult` has counts in place of hits.
  package var counting: Counting?

  /// Makes a question. By default it asks for the top 50 articles of the area.
  public init(
    _ area: Area = .world, subject: Subject = .articles, order: Order = .top, limit: Int = 50, offset: Int = 0,
    filter: Filter = Filter()
  ) {
    self.area = area
    self.subject = subject
    self.order = order
    self.limit = limit
    self.offset = offset
    self.filter = filter
  }

  /// The question for the results that follow this one's. A page with fewer than the limit is the last.
  ///
  /// Pages neither overlap nor leave anything out while the file stays the same. When it changes, start again.
  public var nextPage: PlacesQuery {
    var next = self
    next.offset = end
    return next
  }

  /// How many results must be found, those that are passed over included.
  var end: Int {
    let start = max(0, offset)
    return start + min(max(0, limit), .max - start)
  }
}
