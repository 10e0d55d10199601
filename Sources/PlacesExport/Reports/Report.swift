import PlacesCommon
import PlacesDB

/// One query's answer with what was asked, ready to be written in any ``ReportFormat``.
public struct Report: Sendable {
  /// What is stored of an article besides its row.
  struct Content {
    let introduction: String?
    let picture: Picture?
  }

  /// Most formats never show it.
  let makeHeading: @Sendable () -> String
  package private(set) var coverage: Coverage
  /// Only a report that this package made for itself has them anywhere but in memory.
  package private(set) var hits: HitList
  /// The counts that it has in place of hits, if it answers a question for those.
  private(set) var counts: [ArticleCount]?
  private(set) var origin: Location?
  private(set) var radius: Distance?
  /// A route's segments.
  private(set) var lines: [[Coordinate]] = []
  package var routeDetails = RouteDetails()
  private(set) var boundary: Boundary?
  /// The entry of a list that it answers for.
  private(set) var row: FeedRow?
  /// What the reader should know about this answer, apart from a gap in its coverage.
  package var notices: [Notice] = []
  /// Why it may lack articles. Only JSON words this for each report.
  package var gap: CoverageGap?
  /// Whether its hits say what is saved.
  var marksSaved = false
  /// The list and the note of each saved hit, by its row id.
  private var marks: [Int: ListMark] = [:]
  /// Where introductions and pictures are read as they are written, unless they have been added.
  var contentSource: PlacesDatabase?
  /// Set if the report is of one article, with all that is known of it.
  private(set) var page: ArticlePage?
  private(set) var firstRank = 1
  /// Whether it is one of the user's lists, and so has an article even if an earlier report had it.
  private(set) var isList = false
  private var contents: [Article.ID: Content] = [:]

  package var heading: String { makeHeading() }

  /// All that would be said about this answer if it were the only one.
  var allNotices: [Notice] {
    guard let gap else { return notices }
    var gaps = GapSummary()
    gaps.add(gap, coverage: coverage, heading: heading)
    return notices + gaps.notices
  }

  private init(heading: @autoclosure @escaping @Sendable () -> String, hits: HitList, coverage: Coverage) {
    makeHeading = heading
    self.hits = hits
    self.coverage = coverage
  }

  private init(_ hits: HitList, coverage: Coverage, for query: PlacesQuery, named name: String?) {
    self.init(heading: query.heading(name: name), hits: hits, coverage: coverage)
    firstRank = max(0, min(query.offset, .max / 2)) + 1
    let shape = query.area.shape.stored
    origin = shape.center.map { Location(name: name, coordinate: $0) }
    radius = query.area.circle?.isUnbounded == true ? nil : shape.radius.map(Distance.init(validMeters:))
    guard let drawn = shape.lines else { return }
    boundary = query.area.boundary
    if boundary == nil { lines = drawn.lines }
  }

  package init(_ result: QueryResult, named name: String?, row: FeedRow? = nil) {
    self.init(result.hits, coverage: result.coverage, for: result.query, named: name)
    self.row = row
    marks = result.marks
    counts = result.counts
  }

  /// Keeps an entry without a position in a join.
  package init(unplaced row: FeedRow?) {
    self.init(heading: "Entry \(row?.number ?? 0), which has no position", hits: HitList([]), coverage: .unknown)
    self.row = row
  }

  /// A report without hits, which stands for each point of a batch in turn.
  init(ofBatchWith marks: [Int: ListMark]) {
    self.init(heading: "A batch", hits: HitList([]), coverage: .unknown)
    self.marks = marks
  }

  /// Makes a batch's report that of one of its points. Changing it is much quicker than making one for each.
  mutating func move(to point: BatchPoint, answer: PointAnswer) {
    origin = Location(coordinate: point.position)
    row = FeedRow(number: point.index + 1)
    coverage = answer.coverage
    counts = answer.counts
  }

  /// A report of one of the user's lists.
  package init(listing entries: [(article: Article, mark: ListMark)], heading: String) {
    let hits = entries.map { ArticleHit(article: $0.article, isSaved: true) }
    self.init(heading: heading, hits: HitList(hits), coverage: .unknown)
    isList = true
    for (article, mark) in entries { marks[article.rowID] = mark }
  }

  /// A report of any question's answer. `name` is what the user calls the place, the route or the box.
  public init(_ answer: Answer<ArticleHit>, to query: PlacesQuery, named name: String? = nil) {
    self.init(HitList(answer.articles), coverage: answer.coverage, for: query, named: name)
    marksSaved = true
  }

  /// A report of all that is known of one article.
  package init(showing article: Article, in database: PlacesDatabase, marksSaved: Bool) throws {
    let spot = Area.circle(around: article.coordinate, radius: .zero)
    let coverage = try database.coverage(of: spot, languages: [article.wiki.name])
    let entries = marksSaved ? try database.savedEntries(of: article) : []
    self.init(
      heading: article.title, hits: HitList([ArticleHit(article: article, isSaved: !entries.isEmpty)]),
      coverage: coverage
    )
    try addContent(from: database)
    page = ArticlePage(
      article: article, otherNames: try database.otherNames(of: article), content: content(of: article),
      entries: entries)
  }

  /// Adds each article's stored introduction and picture, and the list and note of each that is saved.
  public mutating func addContent(from database: PlacesDatabase) throws {
    for hit in try hits.loaded() {
      contents[hit.id] = Content(
        introduction: try database.introduction(of: hit.article), picture: try database.picture(of: hit.article))
      guard hit.isSaved, marks[hit.article.rowID] == nil else { continue }
      marks[hit.article.rowID] = try database.savedEntries(of: hit.article).first?.mark
    }
  }

  func content(of article: Article) -> Content? { contents.isEmpty ? nil : contents[article.id] }

  func introduction(of article: Article) throws -> String? {
    try content(of: article)?.introduction ?? contentSource?.introduction(of: article)
  }

  func picture(of article: Article) throws -> Picture? {
    try content(of: article)?.picture ?? contentSource?.picture(of: article)
  }

  /// `nil` if it is not known, or not the reader's to know.
  func isSaved(_ hit: ArticleHit) -> Bool? { marksSaved ? hit.isSaved : nil }

  /// `nil` unless the hit is saved, and the reader may know that.
  func mark(of hit: ArticleHit) -> ListMark? { isSaved(hit) == true ? marks[hit.article.rowID] : nil }

  /// Ranks count on from the page before.
  func forEachHit(_ body: (_ rank: Int, ArticleHit) throws -> Void) throws {
    var rank = firstRank
    try hits.forEachHit { hit in
      try body(rank, hit)
      rank += 1
    }
  }

  /// A row for each hit. If there is none, one row without an article may stand for the report.
  func forEachFeature(keepingEmpty: Bool, _ body: (Feature) throws -> Void) throws {
    try forEachHit { rank, hit in try body(Feature(report: self, rank: rank, hit: hit)) }
    if hits.count == 0, keepingEmpty { try body(Feature(report: self)) }
  }

  /// The compass point in which a hit lies from the origin.
  func direction(of hit: ArticleHit) -> String? {
    guard let origin, let distance = hit.distance, distance.meters >= 0.5 else { return nil }
    let bearing = origin.coordinate.bearing(to: hit.article.coordinate)
    return ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][Int((bearing + 22.5) / 45) % 8]
  }
}
