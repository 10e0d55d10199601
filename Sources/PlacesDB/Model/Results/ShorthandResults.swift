/// An article and its distance from the query's centre. The article's properties can be read directly.
@dynamicMemberLookup
public struct NearbyArticle: Sendable, Hashable, Identifiable {
  /// The article.
  public let article: Article
  /// How far it is from the centre.
  public let distance: Distance

  /// Makes a result for a preview or a test.
  public init(article: Article, distance: Distance) {
    self.article = article
    self.distance = distance
  }

  @inline(__always)
  init(_ hit: consuming ArticleHit) { self.init(article: hit.article, distance: hit.distance ?? .zero) }

  /// The article's identity.
  public var id: Article.ID { article.id }

  /// A property of the article.
  @inlinable
  public subscript<Value>(dynamicMember path: KeyPath<Article, Value>) -> Value { article[keyPath: path] }
}

/// An article and where it lies beside a route. The article's properties can be read directly.
@dynamicMemberLookup
public struct RouteArticle: Sendable, Hashable, Identifiable {
  /// The article.
  public let article: Article
  /// How far it is from the nearest point of the route.
  public let distance: Distance
  /// How far along the route that point is, gaps not counted.
  public let distanceAlong: Distance

  /// Makes a result for a preview or a test.
  public init(article: Article, distance: Distance, distanceAlong: Distance) {
    self.article = article
    self.distance = distance
    self.distanceAlong = distanceAlong
  }

  init(_ hit: ArticleHit) {
    self.init(article: hit.article, distance: hit.distance ?? .zero, distanceAlong: hit.distanceAlong ?? .zero)
  }

  /// The article's identity.
  public var id: Article.ID { article.id }

  /// A property of the article.
  @inlinable
  public subscript<Value>(dynamicMember path: KeyPath<Article, Value>) -> Value { article[keyPath: path] }
}

/// What a map draws for one cell of the world. The article's properties can be read directly.
@dynamicMemberLookup
public struct Pin: Sendable, Hashable, Identifiable {
  /// Counting stops here.
  public static var maximumCount: Int { 99 }

  /// The best article of the cell.
  public let article: Article
  package let cluster: ArticleHit.Cluster

  /// Makes a pin that stands for any number of articles, for a preview or a test.
  public init(article: Article, count: Int, cell: BoundingBox) {
    self.article = article
    cluster = ArticleHit.Cluster(count: count, cell: cell)
  }

  init(_ hit: ArticleHit) {
    article = hit.article
    cluster = hit.cluster ?? ArticleHit.Cluster(count: 1, cell: BoundingBox(hit.article.coordinate))
  }

  /// How many articles the pin stands for, itself included, up to ``maximumCount``.
  public var count: Int { cluster.count }
  /// Whether there are more than `count`: show "99+".
  public var isCountCapped: Bool { cluster.isCountCapped }
  /// The cell: the viewport to zoom into when the pin is tapped.
  public var cell: BoundingBox { cluster.cell }

  /// The article's identity.
  public var id: Article.ID { article.id }

  /// A property of the article.
  @inlinable
  public subscript<Value>(dynamicMember path: KeyPath<Article, Value>) -> Value { article[keyPath: path] }
}
