import PlacesDB

/// The articles in a circle, with only their titles, positions, types and sizes, and what they are evidence for.
struct Listing {
  enum Proof: Equatable {
    /// They include every article within this many metres.
    case complete(radius: Double)
    /// There are more articles than can be listed.
    case crowded
    /// The search counts more articles than it gives, as it does until its index has caught up with a deletion.
    case miscounted
    /// The wiki cannot search this close to a pole.
    case polar
  }

  /// Of a geosearch.
  static let maximumRadius = 10_000.0
  /// Rows less than a metre apart can be out of order, and the search engine's Earth differs a little from ours.
  static let margin = 2.0
  /// Within this of a pole, the database backend searches a thin strip or nothing.
  static let polarRadius = 0.1 * Earth.metersPerDegree + 1
  /// So many pages may be out of step with a healthy search index.
  static let fewCount = 5
  private static let crowdSize = 50

  var records: [ArticleRecord]
  var proof: Proof
  /// A point that so many rows share that it should be probed next.
  var crowd: Coordinate?
  /// Pages that were listed without a position.
  var otherIDs: Set<Int> = []
  /// Rows that are not on Earth.
  var skippedCount = 0

  var pageIDs: Set<Int> { otherIDs.union(records.compactMap(\.pageID)) }

  static func isPolar(_ probe: Circle) -> Bool { abs(probe.center.latitude) >= 89.9 }
}

extension Listing {
  /// Geosearch keeps the rows nearest to the centre, so even an answer that may be cut proves the disc out to its last.
  init(_ rows: [WirePosition], around probe: Circle, mayBeCut: Bool) {
    let placed = rows.compactMap { row in row.position?.record(pageID: row.pageid ?? 0, title: row.title ?? "") }
    var radius = probe.radius
    if !Self.isPolar(probe) {
      // The database backend searches a box whose sides cut into the circle at high latitudes.
      let cosine = probe.center.latitude.radians.cosine
      radius = min(radius, (cosine * (radius / Earth.radius / cosine).sine).arcsine * Earth.radius)
    }
    var crowd: Coordinate?
    if mayBeCut {
      let distances = placed.map { probe.center.meters(to: $0.coordinate) }
      let farthest = distances.max() ?? 0
      radius = min(radius, farthest)
      let last = distances.firstIndex(of: farthest).map { placed[$0].coordinate }
      if placed.count(where: { $0.coordinate == last }) >= Self.crowdSize { crowd = last }
    }
    radius -= Self.margin
    // A stale index lists pages that have left the articles.
    let articles = Set(rows.filter { $0.ns ?? 0 == 0 && $0.title != nil }.compactMap(\.pageid))
    self.init(
      records: placed.filter { articles.contains($0.pageID ?? 0) },
      proof: radius < 1 ? .crowded : .complete(radius: radius), crowd: crowd, skippedCount: rows.count - placed.count)
  }
}
