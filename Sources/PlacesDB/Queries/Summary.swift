/// What a database holds and covers.
public struct Summary: Sendable {
  /// The part of a database that comes from one wiki.
  public struct WikiContents: Sendable {
    /// The wiki.
    public let wiki: Wiki
    /// How many of its articles are stored.
    public let articleCount: Int
    /// How many of them have a count of incoming links, the main signal of the ranking.
    public let withLinks: Int
    /// How many have a popularity.
    public let withPopularity: Int
    /// How many have a count of other languages.
    public let withLanguageCount: Int
    /// How many have a length.
    public let withLength: Int
    /// How many have their introduction stored.
    public let withIntroduction: Int
    /// How many have their picture stored.
    public let withPicture: Int
    /// Whether some came from an imported table.
    public let hasTable: Bool
    /// Whether they are the model-written sample.
    public let isSample: Bool
    /// What was fetched, oldest first.
    public let areas: [FetchedArea]
    /// The licence notice, or for the sample its label.
    package let credit: String
  }

  /// An area that an ingest or an import worked on.
  public struct FetchedArea: Sendable {
    /// The area.
    public let area: Area
    /// Whether all of it was fetched. If not, the ingest is unfinished, the wiki fell short, or a pack cut it.
    public let isComplete: Bool
    /// When its oldest part was fetched.
    public let fetchedAt: Date
    /// How many of the wiki's articles lie in it. Areas that overlap share some.
    public let articleCount: Int
    /// About how many bytes of the file those take, with their text and pictures.
    public let byteCount: Int
  }

  /// The version of the file's format.
  public let formatVersion: Int
  /// Each wiki's part, in the order added.
  public let wikis: [WikiContents]
  /// How many entries the user's lists have.
  public let savedCount: Int
  /// The size of the file.
  public let byteCount: Int

  /// How many articles there are in all.
  public var articleCount: Int { wikis.map(\.articleCount).reduce(0, +) }
}

extension PlacesDatabase {
  /// The wikis that the file has, in the order added.
  public func wikis() throws -> [Wiki] { try store.readAsStored(mayRestart: true) { $0.wikis.map(\.wiki) } }

  /// Counts what the file holds. It reads every article.
  public func summary() throws -> Summary { try summary(listsAreas: true, counts: ArticleCountCache()) }

  package func summary(listsAreas: Bool, counts: ArticleCountCache) throws -> Summary {
    let formatVersion = try formatVersion()
    return try read { snapshot in
      Summary(
        formatVersion: formatVersion,
        wikis: try snapshot.wikis.map { try snapshot.contents(of: $0, cache: counts, listsAreas: listsAreas) },
        savedCount: try snapshot.saved.count(), byteCount: store.file.status().modification?.byteCount ?? 0)
    }
  }
}

extension Snapshot {
  fileprivate func contents(of wiki: StoredWiki, cache: ArticleCountCache, listsAreas: Bool) throws
    -> Summary.WikiContents
  {
    let counts = try cache.counts(of: wiki, in: self)
    let fetched = listsAreas ? try coverage.patches(near: .world, in: wiki) : []
    let byArea = Dictionary(grouping: fetched) { $0.shapes[$0.shapes.count - 1] }
    let areas = try byArea.map { area, patches in
      let share = try cache.share(of: area, in: wiki, in: self) { count in
        let selector = try ArticleSelector(Filter(), in: WikiSelection([wiki.name], in: self))
        try RankSearch(selector, in: area.shape).run(limit: .max) { count($0.article) }
      }
      return Summary.FetchedArea(
        area: area, isComplete: try GapFinder(patches.filter { $0.state == .complete }, over: area).gap() == nil,
        fetchedAt: patches.map(\.fetchedAt.date).min() ?? .distantPast, articleCount: share.articleCount,
        byteCount: share.byteCount)
    }
    return Summary.WikiContents(
      wiki: wiki.wiki, articleCount: counts.all, withLinks: counts.withLinks, withPopularity: counts.withPopularity,
      withLanguageCount: counts.withLanguageCount, withLength: counts.withLength,
      withIntroduction: counts.withIntroduction, withPicture: counts.withPicture, hasTable: wiki.hasTable,
      isSample: wiki.isSample,
      areas: areas.sorted { ($0.fetchedAt, $0.area.description) < ($1.fetchedAt, $1.area.description) },
      credit: wiki.credit)
  }
}
