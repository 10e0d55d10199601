import PlacesDB

/// Where an ingest gets its articles: a wiki, or the built-in sample.
protocol ArticleSource {
  /// The site, under the name that it will have in the database.
  func site(named name: String) async throws -> Wiki

  /// The articles nearest to a point, with only their titles, positions, types and sizes.
  func listing(around probe: Circle) async throws -> Listing

  /// Each record, completed, in the order given. What the source cannot tell stays as it was.
  func details(of records: [ArticleRecord], asking: DetailScope) async throws -> [Detail]
}

struct Listing {
  static let greatestRadius = 10_000.0

  /// What the rows are evidence for.
  enum Proof: Equatable {
    /// They include every article within this many metres.
    case complete(radius: Double)
    /// More articles share this spot than can be listed.
    case crowded
    /// The wiki cannot search this close to a pole.
    case polar
  }

  var records: [ArticleRecord]
  var proof: Proof
  /// A point that so many rows share that it should be probed next.
  var crowd: Coordinate?
  /// Rows that are not on Earth.
  var skippedCount = 0
}

enum DetailScope {
  case all
  /// For articles that a listing should have had and did not: have they moved, or gone?
  case allAndPosition
  case ranking
}

enum Detail {
  /// Deleted, made a redirect, or no longer placed on Earth.
  case gone
  /// `isRankPending` when the wiki has link counts, but gave none for this page.
  case found(ArticleRecord, isRankPending: Bool)

  var recordAwaitingRank: ArticleRecord? {
    guard case .found(let record, isRankPending: true) = self else { return nil }
    return record
  }
}
