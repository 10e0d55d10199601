/// What a query found, and whether that can be all there is.
public struct Answer<Hit: Sendable>: Sendable {
  /// The results, in the query's order.
  public let articles: [Hit]
  /// How much of the region was completely fetched. "Nothing here" is only true when this is `full`.
  public let coverage: Coverage

  /// Makes an answer for a preview or a test.
  public init(articles: [Hit], coverage: Coverage) {
    self.articles = articles
    self.coverage = coverage
  }
}

extension Answer: Equatable where Hit: Equatable {}
extension Answer: Hashable where Hit: Hashable {}

/// An article that a query found, with what the query's area says of it. The article's properties can be read directly.
@dynamicMemberLookup
public struct ArticleHit: Sendable, Hashable, Identifiable {
  /// The articles that one pin stands for.
  public struct Cluster: Sendable, Hashable {
    /// How many there are, the pin's own included: up to ``Pin/maximumCount``, unless they were counted exactly.
    public let count: Int
    /// Whether there are more than `count`: show "99+".
    public let isCountCapped: Bool
    /// Their cell: the viewport to zoom into when the pin is tapped.
    public let cell: BoundingBox

    /// Makes a cluster of any number of articles, for a preview or a test.
    public init(count: Int, cell: BoundingBox) { self.init(count: count, cappedAt: Pin.maximumCount, cell: cell) }

    init(count: Int, cappedAt maximum: Int, cell: BoundingBox) {
      self.count = min(count, maximum)
      isCountCapped = count > maximum
      self.cell = cell
    }
  }

  /// The article.
  public let article: Article
  /// How far it is from a circle's centre or a route's line or, in order of distance, from the middle of any other area.
  public let distance: Distance?
  /// How far along a route its nearest point is, gaps not counted.
  public let distanceAlong: Distance?
  /// What it stands for, if pins were asked for.
  public let cluster: Cluster?
  /// Whether it is on the saved list.
  public package(set) var isSaved: Bool

  /// Makes a result for a preview or a test.
  public init(
    article: Article, distance: Distance? = nil, distanceAlong: Distance? = nil, cluster: Cluster? = nil,
    isSaved: Bool = false
  ) {
    self.article = article
    self.distance = distance
    self.distanceAlong = distanceAlong
    self.cluster = cluster
    self.isSaved = isSaved
  }

  @inline(__always)
  init(_ article: consuming Article, _ proximity: Proximity) {
    self.init(article: article, distance: proximity.distance, distanceAlong: proximity.distanceAlong)
  }

  /// The article's identity.
  public var id: Article.ID { article.id }

  /// A property of the article.
  @inlinable
  public subscript<Value>(dynamicMember path: KeyPath<Article, Value>) -> Value { article[keyPath: path] }
}
