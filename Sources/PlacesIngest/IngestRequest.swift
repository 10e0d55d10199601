import PlacesDB

/// What to fetch. Whatever of it the database already covers is not asked for again.
public struct IngestRequest: Sendable {
  enum Scope {
    case place(Location)
    case feed([Location])
    case area(Area, name: String?)
    case stored(adding: [Location])
    case saved(Filter)
  }

  let scope: Scope

  /// How far to reach around each location: by default 12 km, or as far as an earlier ingest of it did.
  public var radius: Distance?
  /// The wikis to fetch from, by name: by default `en`, or for stored places those used before.
  public var languages: [String] = []
  /// Whether to fetch everything again. An interrupted refresh is resumed.
  public var refreshes = false
  /// Fetch again whatever is older than this.
  public var maximumAge: Duration?
  /// For how many of each area's best articles to store the introduction. `.max` is all.
  public var introductions = 0
  /// For how many of each area's best articles to store the picture. `.max` is all.
  public var pictures = 0
  /// Whether the place of ``place(_:)`` becomes one of the user's stored locations.
  public var addsLocation = false

  /// The circle around one place. It is among the stored areas from then on, so that a refresh repeats it.
  public static func place(_ location: Location) -> IngestRequest { IngestRequest(scope: .place(location)) }

  /// The circles around a feed's locations, which are stored. Those that the user removed are passed over.
  public static func feed(_ locations: [Location]) -> IngestRequest { IngestRequest(scope: .feed(locations)) }

  /// A box, a corridor or any other area, which messages call by `name`.
  public static func area(_ area: Area, name: String? = nil) -> IngestRequest {
    IngestRequest(scope: .area(area, name: name))
  }

  /// Every stored location, these new ones, and every earlier ingest with its own shape, languages and extras.
  public static func stored(adding locations: [Location] = []) -> IngestRequest {
    IngestRequest(scope: .stored(adding: locations))
  }

  /// The introductions and pictures of the saved articles, wherever they lie. No names means all lists.
  public static func saved(on lists: Set<String> = []) -> IngestRequest {
    IngestRequest(scope: .saved(Filter(savedOnly: true, lists: lists)), introductions: .max, pictures: .max)
  }

  /// What passes the saved articles, if those are what is asked for.
  var savedFilter: Filter? { if case .saved(let filter) = scope { filter } else { nil } }
}

/// What an ingest did.
public struct IngestSummary: Sendable {
  /// Work that was left undone.
  public struct Shortfall: Sendable, Hashable, CustomStringConvertible {
    /// The location, area or wiki concerned.
    public let subject: String
    /// Why.
    public let cause: PlacesError

    /// The subject and the cause.
    public var description: String { "\(subject): \(cause)" }
  }

  /// Areas that are now completely fetched, counted once for each wiki.
  public internal(set) var completeAreaCount = 0
  /// Areas that were asked for, counted once for each wiki.
  public internal(set) var areaCount = 0
  /// Articles that were added or fetched again.
  public internal(set) var articleCount = 0
  /// Articles that were removed because the wiki no longer has them.
  public internal(set) var removedCount = 0
  /// Rows that were left out because they are not on Earth.
  public internal(set) var skippedCount = 0
  /// Introductions that were stored.
  public internal(set) var introductionCount = 0
  /// Pictures that were stored.
  public internal(set) var pictureCount = 0
  /// Requests that were sent, retries included.
  public internal(set) var requestCount = 0
  /// What is missing. If this is empty, the request was met in full.
  public internal(set) var shortfalls: [Shortfall] = []
  /// Whether any wiki could be worked on at all.
  package var hasReachedWiki = false
}
