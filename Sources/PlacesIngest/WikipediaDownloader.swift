import PlacesDB

/// Fetches an area from Wikipedia, for a screen's button. It adds nothing to the user's locations.
public struct WikipediaDownloader: AreaDownloader {
  /// How to reach the wikis.
  public var configuration: Ingester.Configuration
  /// The wikis to fetch from. By default it is the English one.
  public var languages: [String] = []
  /// For how many of the area's best articles to store the introduction.
  public var introductions = 200
  /// For how many of the area's best articles to store the picture.
  public var pictures = 50
  /// An area that reaches farther from its middle is refused, since it would take hours. Packs are for those.
  public var maximumRadius = Distance(kilometers: 300)

  /// Makes a downloader.
  public init(configuration: Ingester.Configuration = Ingester.Configuration()) { self.configuration = configuration }

  /// Fetches what the database lacks of the area. What has come is kept if it fails or is cancelled.
  public func download(
    _ area: Area, into places: PlacesDatabase, progress: @escaping @Sendable (IngestProgress) -> Void
  )
    async throws
  {
    guard area.enclosingCircle.radius <= maximumRadius.meters else {
      throw PlacesError(.limitExceeded, "the area reaches more than \(maximumRadius) from its middle; zoom in")
    }
    var request = IngestRequest.area(area)
    request.languages = languages
    request.introductions = introductions
    request.pictures = pictures
    let summary = try await Ingester(database: places, configuration: configuration).ingest(request, progress: progress)
    if let shortfall = summary.shortfalls.first { throw shortfall.cause }
  }
}
