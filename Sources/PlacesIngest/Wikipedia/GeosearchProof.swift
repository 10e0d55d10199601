import PlacesDB

// What an answer of geosearch proves. It stops silently at 500 rows, and keeps those nearest to the centre.

extension Listing {
  /// Wikipedia drops deleted pages after applying the limit, so a cut answer can be a little short of it.
  private static let rowsWhenCut = 490
  /// Rows less than a metre apart can be out of order, and the search engine's Earth differs a little from ours.
  private static let margin = 2.0
  private static let crowdSize = 50

  /// Within this of a pole, the database backend searches a thin strip or nothing.
  static let polarRadius = 0.1 * Earth.metersPerDegree + 1

  static func isPolar(_ probe: Circle) -> Bool { abs(probe.center.latitude) >= 89.9 }

  init(_ records: [ArticleRecord], rowCount: Int, around probe: Circle) {
    var radius = probe.radius
    if !Self.isPolar(probe) {
      // The database backend searches a box whose sides cut into the circle at high latitudes.
      let cosine = probe.center.latitude.radians.cosine
      radius = min(radius, (cosine * (radius / Earth.radius / cosine).sine).arcsine * Earth.radius)
    }
    let distances = records.map { probe.center.meters(to: $0.coordinate) }
    var crowd: Coordinate?
    if rowCount >= Self.rowsWhenCut {
      let farthest = distances.max() ?? 0
      radius = min(radius, farthest)
      let last = distances.firstIndex(of: farthest).map { records[$0].coordinate }
      if records.count(where: { $0.coordinate == last }) >= Self.crowdSize { crowd = last }
    }
    radius -= Self.margin
    self.init(
      records: records, proof: radius < 1 ? .crowded : .complete(radius: radius), crowd: crowd,
      skippedCount: rowCount - records.count)
  }
}
