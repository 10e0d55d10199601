/// What a query found, and whether that can be all there is.
public struct Answer<Hit: Sendable>: Sendable {
  /// The results, in the query's order.
  public let articles: [Hit]
  /// How much of the region was completely fetched. "Nothing here" is only true when this is `full`.
  public let coverage: Coverage

  package init(articles: [Hit], coverage: Coverage) {
    self.articles = articles
    self.coverage = coverage
  }
}

/// An article and its distance from the query's centre. The article's properties can be read directly.
@dynamicMemberLookup
public struct NearbyArticle: Sendable, Hashable, Identifiable {
  /// The article.
  public let article: Article
  /// How far it is from the centre.
  public let distance: Distance

  package init(article: Article, distance: Distance) {
    self.article = article
    self.distance = distance
  }

  /// The article's identity.
  public var id: Article.ID { article.id }

  /// A property of the article.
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

  /// The article's identity.
  public var id: Article.ID { article.id }

  /// A property of the article.
  public subscript<Value>(dynamicMember path: KeyPath<Article, Value>) -> Value { article[keyPath: path] }
}

/// What a map draws for one cell of the world. The article's properties can be read directly.
@dynamicMemberLookup
public struct Pin: Sendable, Hashable, Identifiable {
  /// Counting stops here.
  public static var greatestCount: Int { 99 }

  /// The best article of the cell.
  public let article: Article
  /// How many articles the pin stands for, itself included, up to ``greatestCount``.
  public let count: Int
  /// Whether there are more than `count`: show "99+".
  public let isCountCapped: Bool
  /// The cell: the viewport to zoom into when the pin is tapped.
  public let cell: BoundingBox

  /// The article's identity.
  public var id: Article.ID { article.id }

  /// A property of the article.
  public subscript<Value>(dynamicMember path: KeyPath<Article, Value>) -> Value { article[keyPath: path] }
}
