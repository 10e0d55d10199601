import PlacesDB

/// Jobs of one wiki that are fetched as one area: a single job, or circles of one size that overlap.
///
/// Taken one by one, each of many nearby places would cost a request and a patch for the sliver that it adds.
struct JobGroup {
  private struct Kind: Hashable {
    let radius: Double
    let since: Timestamp?
  }

  private struct Cell: Hashable {
    let kind: Kind
    let position: SIMD3<Int>
  }

  let jobs: [Job]
  let area: Area

  init(_ job: Job) {
    jobs = [job]
    area = job.area
  }

  /// The circles together are the corridor around a route of single points.
  private init(_ jobs: [Job], radius: Double) throws {
    self.jobs = jobs
    let centers = Coordinate.inNearbyOrder(jobs.compactMap(\.area.circle?.center))
    area = Area(Corridor(route: try Route(segments: centers.map { [$0] }), radius: radius))
  }

  var label: String { jobs[0].label + (jobs.count > 1 ? " and \((jobs.count - 1).counting("place")) near it" : "") }

  /// In the order of each group's first job. Circles are joined if they lie in cells that touch, a radius wide.
  static func all(_ jobs: [Job], since: (Job) -> Timestamp?) throws -> [JobGroup] {
    let cellOfJob = jobs.map { job in job.area.circle.map { cell(of: $0, since: since(job)) } }
    var open = Dictionary(grouping: jobs.indices) { cellOfJob[$0] }
    return try jobs.indices.compactMap { first in
      guard let start = cellOfJob[first] else { return JobGroup(jobs[first]) }
      var members: [Int] = []
      var frontier = [start]
      while let cell = frontier.popLast() {
        guard let found = open.removeValue(forKey: cell) else { continue }
        members += found
        frontier += steps.map { Cell(kind: cell.kind, position: cell.position &+ $0) }
      }
      let joined = members.sorted().map { jobs[$0] }
      guard joined.count > 1 else { return joined.first.map(JobGroup.init) }
      return try JobGroup(joined, radius: start.kind.radius)
    }
  }

  private static let steps = (0..<27).map { SIMD3($0 % 3 - 1, $0 / 3 % 3 - 1, $0 / 9 - 1) }

  /// The grid is in space, so it has no seam and no poles.
  private static func cell(of circle: Circle, since: Timestamp?) -> Cell {
    let point = Vector(circle.center) * (Earth.radius / max(circle.radius, 1))
    return Cell(
      kind: Kind(radius: circle.radius, since: since),
      position: SIMD3<Int>(SIMD3(point.x, point.y, point.z), rounding: .down))
  }
}

extension Coordinate {
  /// Halved again and again by latitude and longitude in turn, which is the order in which a route's index is quickest.
  fileprivate static func inNearbyOrder(_ points: [Coordinate], byLatitude: Bool = true) -> [Coordinate] {
    guard points.count > 2 else { return points }
    let sorted = points.sorted { byLatitude ? $0.latitude < $1.latitude : $0.longitude < $1.longitude }
    let halves = [sorted[..<(sorted.count / 2)], sorted[(sorted.count / 2)...]]
    return halves.flatMap { inNearbyOrder(Array($0), byLatitude: !byLatitude) }
  }
}
