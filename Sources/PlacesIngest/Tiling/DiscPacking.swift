import PlacesDB

/// Finds discs that hold many wanted articles of a listing and none of its others, the fullest first.
struct DiscPacking {
  private struct Disc {
    let circle: Circle
    let count: Int
  }

  /// Fifty can be asked for by id.
  private static let leastCount = 70
  private static let triedCenterCount = 64
  private static let leastRadius = 10.0

  private let listed: Circle
  private var wanted: [Coordinate]
  private var others: [Coordinate]

  /// No disc reaches out of `listed`, since nothing is known of what lies beyond it.
  init(_ records: [ArticleRecord], in listed: Circle, wanting ids: Set<Int>) {
    self.listed = listed
    wanted = records.filter { ids.contains($0.pageID ?? 0) }.map(\.coordinate)
    others = records.filter { !ids.contains($0.pageID ?? 0) }.map(\.coordinate)
  }

  /// The next disc, whose articles are no longer wanted afterwards. `nil` if no disc is worth a request.
  mutating func takeDisc(holdingAtMost limit: Int) -> Circle? {
    guard wanted.count >= Self.leastCount else { return nil }
    let centers = stride(from: 0, to: wanted.count, by: max(1, wanted.count / Self.triedCenterCount)).map { wanted[$0] }
    let discs = ([listed.center] + centers).map { disc(around: $0, holdingAtMost: limit) }
    guard let best = discs.max(by: { $0.count < $1.count }), best.count >= Self.leastCount else { return nil }
    let isTaken = { best.circle.depth(at: $0) >= -Listing.margin }
    others += wanted.filter(isTaken)
    wanted.removeAll(where: isTaken)
    return best.circle
  }

  private func disc(around center: Coordinate, holdingAtMost limit: Int) -> Disc {
    let clearance = others.reduce(listed.depth(at: center)) { min($0, center.meters(to: $1)) }
    let distances = wanted.map(center.meters).filter { $0 < clearance }.sorted()
    let radius = ((distances.dropFirst(limit).first ?? clearance) - Listing.margin).rounded(.down)
    let count = radius < Self.leastRadius ? 0 : distances.count { $0 <= radius }
    return Disc(circle: Circle(center: center, radius: max(radius, 0)), count: count)
  }
}
