extension PlacesDatabase {
  /// The usual calls in their `async` form.
  ///
  ///     let answer = try await places.async.top(50, within: Distance(kilometers: 10), of: center)
  public var `async`: AsyncPlaces { AsyncPlaces(places: self) }

  /// Opens a database on another thread, as ``init(contentsOf:access:configuration:)`` does on this one.
  public static func open(_ url: URL, access: Access = .readOnly, configuration: Configuration = Configuration())
    async throws -> PlacesDatabase
  {
    try await WorkQueue(width: 1).run {
      try PlacesDatabase(contentsOf: url, access: access, configuration: configuration)
    }
  }
}

/// Runs the calls of ``PlacesDatabase`` that have these names on another thread, and stops them if the task is cancelled.
///
/// ``PlacesDatabase/perform(_:)`` does the same for any other call. These are no overloads on the database itself, since
/// Swift would then refuse the blocking forms in every `async` function.
public struct AsyncPlaces: Sendable {
  fileprivate let places: PlacesDatabase

  /// The best articles within a distance of a point.
  public func top(_ limit: Int, within radius: Distance, of center: Coordinate, filter: Filter = Filter()) async throws
    -> Answer<NearbyArticle>
  {
    try await places.perform { try $0.top(limit, within: radius, of: center, filter: filter) }
  }

  /// The best articles in a map's viewport.
  public func top(_ limit: Int, in box: BoundingBox, filter: Filter = Filter()) async throws -> Answer<Article> {
    try await places.perform { try $0.top(limit, in: box, filter: filter) }
  }

  /// The best articles within a distance of a route.
  public func top(_ limit: Int, within radius: Distance, of route: Route, filter: Filter = Filter()) async throws
    -> Answer<RouteArticle>
  {
    try await places.perform { try $0.top(limit, within: radius, of: route, filter: filter) }
  }

  /// The articles nearest to a point.
  public func nearest(_ limit: Int, to center: Coordinate, within radius: Distance? = nil, filter: Filter = Filter())
    async throws -> Answer<NearbyArticle>
  {
    try await places.perform { try $0.nearest(limit, to: center, within: radius, filter: filter) }
  }

  /// The articles in a viewport that are nearest to its centre.
  public func nearest(_ limit: Int, in box: BoundingBox, filter: Filter = Filter()) async throws -> Answer<
    NearbyArticle
  > {
    try await places.perform { try $0.nearest(limit, in: box, filter: filter) }
  }

  /// Counts the articles of an area exactly.
  public func count(in area: Area, filter: Filter = Filter(), byKind: Bool = false) async throws -> ArticleCount {
    try await places.perform { try $0.count(in: area, filter: filter, byKind: byKind) }
  }

  /// Counts the articles within each of several distances of a point.
  public func counts(within radii: [Distance], of center: Coordinate, filter: Filter = Filter(), byKind: Bool = false)
    async throws -> [ArticleCount]
  {
    try await places.perform { try $0.counts(within: radii, of: center, filter: filter, byKind: byKind) }
  }

  /// What a map should draw in a viewport.
  public func pins(in viewport: BoundingBox, zoom: Int? = nil, filter: Filter = Filter()) async throws -> Answer<Pin> {
    try await places.perform { try $0.pins(in: viewport, zoom: zoom, filter: filter) }
  }

  /// Completes a name from its first letters.
  public func completions(of text: String, near point: Coordinate? = nil, limit: Int = 10, filter: Filter = Filter())
    async throws -> [Article]
  {
    try await places.perform { try $0.completions(of: text, near: point, limit: limit, filter: filter) }
  }

  /// Finds articles by name.
  public func search(_ text: String, limit: Int = 50, filter: Filter = Filter()) async throws -> Answer<Article> {
    try await places.perform { try $0.search(text, limit: limit, filter: filter) }
  }

  /// The articles that a misspelt name may stand for.
  public func suggestions(for text: String, limit: Int = 5, filter: Filter = Filter()) async throws -> [Article] {
    try await places.perform { try $0.suggestions(for: text, limit: limit, filter: filter) }
  }

  /// The article with this identity.
  public func article(id: Article.ID) async throws -> Article? {
    try await places.perform { try $0.article(id: id) }
  }

  /// The article with this title or other name.
  public func article(titled title: String, languages: [String] = []) async throws -> Article {
    try await places.perform { try $0.article(titled: title, languages: languages) }
  }

  /// The article's introduction, if it was fetched.
  public func introduction(of article: Article) async throws -> String? {
    try await places.perform { try $0.introduction(of: article) }
  }

  /// The article's picture, if it was fetched.
  public func picture(of article: Article) async throws -> Picture? {
    try await places.perform { try $0.picture(of: article) }
  }

  /// How much of an area was completely fetched.
  public func coverage(of area: Area, languages: [String] = []) async throws -> Coverage {
    try await places.perform { try $0.coverage(of: area, languages: languages) }
  }

  /// What the file holds, and what each area takes.
  public func summary() async throws -> Summary {
    try await places.perform { try $0.summary() }
  }

  /// The user's lists.
  public func lists() async throws -> [SavedList] {
    try await places.perform { try $0.lists() }
  }

  /// The entries of one list, or of all.
  public func savedArticles(on list: String? = nil) async throws -> [SavedArticle] {
    try await places.perform { try $0.savedArticles(on: list) }
  }

  /// Whether an article is on any list.
  public func isSaved(_ article: Article) async throws -> Bool {
    try await places.perform { try $0.isSaved(article) }
  }

  /// Adds an article to a list.
  @discardableResult
  public func save(_ article: Article, to list: String? = nil, note: String? = nil) async throws -> Bool {
    try await places.perform { try $0.save(article, to: list, note: note) }
  }

  /// Adds a place of the user's own to a list.
  @discardableResult
  public func savePlace(_ place: Location, to list: String? = nil, note: String? = nil) async throws -> Bool {
    try await places.perform { try $0.savePlace(place, to: list, note: note) }
  }

  /// Takes an article off one list, or off all.
  public func unsave(_ article: Article, from list: String? = nil) async throws {
    try await places.perform { try $0.unsave(article, from: list) }
  }

  /// The stored locations.
  public func locations() async throws -> [Location] {
    try await places.perform { try $0.locations() }
  }

  /// Installs or updates a pack.
  @discardableResult
  public func installPack(at file: URL, progress: @escaping @Sendable (IngestProgress) -> Void = { _ in }) async throws
    -> InstallSummary
  {
    try await places.perform { try $0.installPack(at: file, progress: progress) }
  }

  /// Frees an area.
  @discardableResult
  public func removeArea(
    _ area: Area, countries: Set<Country> = [], languages: [String] = [], includingOwnPlaces: Bool = false
  ) async throws -> RemovalSummary {
    try await places.perform {
      try $0.removeArea(area, countries: countries, languages: languages, includingOwnPlaces: includingOwnPlaces)
    }
  }
}
