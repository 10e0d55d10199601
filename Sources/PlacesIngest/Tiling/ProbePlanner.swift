import PlacesDB

/// Chooses where to probe until a tile's part of an area is covered.
///
/// Even a cut answer proves the disc out to its farthest row. Each next probe goes to the uncovered point that is
/// farthest from all such discs, so dense ground gets many small discs and empty ground one large one.
struct ProbePlanner {
  /// A probe reaches this far past what it must cover, since an answer proves a little less than was asked.
  static let probeExcess = 10.0

  /// A few dozen do for central London.
  private static let maximumProbeCount = 2000
  private static let maximumCrowdCount = 50
  private static let crowdRadius = 5.0

  private let tile: Tile
  private let area: Area
  private(set) var patches: [Patch]
  private var preferred: Coordinate?
  private var probeCount = 0
  private var crowdCount = 0

  init(_ tile: Tile, of area: Area, patches: [Patch]) {
    self.tile = tile
    self.area = area
    self.patches = patches
    preferred = tile.center
  }

  /// The spots that were tried and could not be listed.
  func holes() throws -> [Patch] {
    let complete = patches.filter { $0.state == .complete }
    let rest = patches.filter { $0.state != .complete }
    return try rest.isEmpty || GapFinder(complete, over: area).gap(in: tile.box) == nil ? [] : rest
  }

  func nextProbe() throws -> Circle? {
    guard let gap = try GapFinder(patches, over: area).gap(in: tile.box) else { return nil }
    guard probeCount < Self.maximumProbeCount, crowdCount < Self.maximumCrowdCount else {
      throw PlacesError(.refused, "the wiki's answers around \(tile.center) stay cut short however small the search")
    }
    let target = preferred.flatMap { point in patches.contains { $0.contains(point) } ? nil : point } ?? gap
    let center = target.rounded
    let whole = area.enclosingCircle
    let needed = center.meters(to: whole.center) + whole.radius + Self.probeExcess
    return Circle(center: center, radius: min(Listing.maximumRadius, needed.rounded(.up)))
  }

  /// Takes in an answer, and returns what it adds to the coverage once its articles are stored.
  mutating func add(_ listing: Listing, from probe: Circle, at date: Timestamp) -> Patch {
    func disc(_ radius: Double, around center: Coordinate = probe.center) -> Area {
      Area(Circle(center: center, radius: radius))
    }
    let pole = Coordinate(validLatitude: probe.center.latitude < 0 ? -90 : 90, longitude: 0)
    var patch =
      switch listing.proof {
      case .complete(let radius): Patch(shapes: [disc(radius)], state: .complete, fetchedAt: date)
      case .crowded, .miscounted: Patch(shapes: [disc(Self.crowdRadius)], state: .incomplete, fetchedAt: date)
      case .polar:
        Patch(
          shapes: [disc(probe.radius), disc(Listing.polarRadius, around: pole)], state: .incomplete, fetchedAt: date)
      }
    // Only the articles in the area are stored, so only that much is covered.
    patch.shapes.append(area)
    patches.append(patch)
    preferred = listing.crowd
    probeCount += 1
    if [.crowded, .miscounted].contains(listing.proof) { crowdCount += 1 }
    return patch
  }
}
