/// Proves that corridors together cover a circle, without following the seams between them.
///
/// The circle is laid on the plane that touches the globe at its centre, as seen from the globe's middle. That keeps
/// arcs straight and shortens no distance, so what is near an arc on the plane is in its corridor. The plane is then
/// swept in columns. An arc's surroundings are convex, so two that overlap at both sides of a column leave no gap.
struct CorridorSweep {
  /// Every point of the plane within `radius` of a straight line.
  private struct Stadium {
    let start: SIMD2<Double>
    let end: SIMD2<Double>
    let radius: Double
    /// From the line to either straight side.
    let offset: SIMD2<Double>
    let west: Double
    let east: Double

    init(from start: SIMD2<Double>, to end: SIMD2<Double>, radius: Double) {
      self.start = start
      self.end = end
      self.radius = radius
      let span = end - start
      offset = SIMD2(-span.y, span.x) * (radius / max((span * span).sum().squareRoot(), 1e-100))
      west = min(start.x, end.x) - radius
      east = max(start.x, end.x) + radius
    }

    /// Where the line of that `x` enters and leaves the stadium. `low` is above `high` if the line misses.
    func section(at x: Double) -> (low: Double, high: Double) {
      var section = (low: Double.infinity, high: -Double.infinity)
      func include(_ y: Double, spread: Double) {
        section = (min(section.low, y - spread), max(section.high, y + spread))
      }
      func crossDisc(around center: SIMD2<Double>) {
        let squaredSpread = radius * radius - (x - center.x) * (x - center.x)
        if squaredSpread >= 0 { include(center.y, spread: squaredSpread.squareRoot()) }
      }
      func crossSide(from corner: SIMD2<Double>) {
        let share = (x - corner.x) / (end.x - start.x)
        if share >= 0, share <= 1 { include(corner.y + share * (end.y - start.y), spread: 0) }
      }
      crossDisc(around: start)
      crossDisc(around: end)
      crossSide(from: start + offset)
      crossSide(from: start - offset)
      return section
    }
  }

  /// What a stadium holds of a column. Each edge is given by its heights at the column's two sides.
  private struct Trapezoid {
    let bottom: SIMD2<Double>
    let top: SIMD2<Double>
  }

  /// The circles worth sweeping, in radii of a corridor. Smaller ones soon fit into one corridor when they are halved,
  /// and larger ones would take too many columns.
  private static let usefulRadii = 0.5...32.0
  /// Beyond this many metres, the plane stretches distances too much.
  private static let maximumRadius = 1_000_000.0
  private static let maximumColumnCount = 256.0
  /// How far an arc may lie from its route, in radii of the corridor.
  private static let tolerance = 1.0 / 40
  /// Metres that each corridor is narrowed by, to cover rounding.
  private static let margin = 0.25

  /// The circle's radius on the plane, where Earth's own is 1.
  private let radius: Double
  private var stadiums: [Stadium] = []

  /// `nil` where a sweep would not pay, as among fewer than two corridors.
  init?(over center: Coordinate, radius meters: Double, among corridors: [Corridor]) {
    let corridors = corridors.filter { Self.usefulRadii.contains(meters / $0.radius) }
    guard corridors.count > 1, meters <= Self.maximumRadius else { return nil }
    let angle = meters / Earth.radius
    radius = angle.sine / angle.cosine
    let up = Vector(center)
    let east = Vector(latitude: 0, longitude: center.longitude + 90)
    let north = up.cross(east)
    func project(_ point: Vector) -> SIMD2<Double>? {
      point.dot(up) > 0.1 ? SIMD2(point.dot(east), point.dot(north)) / point.dot(up) : nil
    }
    for corridor in corridors {
      corridor.route.tree.forEachRoughArc(
        near: up, chord: Vector.chord(meters: meters + corridor.radius),
        tolerance: Vector.chord(meters: corridor.radius * Self.tolerance)
      ) { arc in
        let reach = corridor.radius - Vector.meters(chord: arc.error) - Self.margin
        guard reach > 0, let start = project(arc.start), let end = project(arc.end) else { return }
        stadiums.append(Stadium(from: start, to: end, radius: reach / Earth.radius))
      }
    }
  }

  /// Whether the corridors leave no gap in the circle. The answer may be no wrongly, but never yes.
  var coversCircle: Bool {
    var west = -radius
    var width = radius / 8
    while west < radius {
      let east = min(west + width, radius)
      if coversColumn(from: west, to: east) {
        west = east
        width *= 1.25
      } else {
        width /= 2
        guard width * Self.maximumColumnCount > 2 * radius else { return false }
      }
    }
    return true
  }

  private func coversColumn(from west: Double, to east: Double) -> Bool {
    var trapezoids: [Trapezoid] = []
    for stadium in stadiums where stadium.west <= west && east <= stadium.east {
      let left = stadium.section(at: west)
      let right = stadium.section(at: east)
      guard left.low <= left.high, right.low <= right.high else { continue }
      trapezoids.append(Trapezoid(bottom: SIMD2(left.low, right.low), top: SIMD2(left.high, right.high)))
    }
    trapezoids.sort { $0.bottom.sum() < $1.bottom.sum() }
    let fromMiddle = max(0, west, -east)
    let halfHeight = (radius * radius - fromMiddle * fromMiddle).squareRoot()
    // All of the circle below this edge is covered.
    var edge = SIMD2(repeating: -halfHeight)
    for trapezoid in trapezoids where all(trapezoid.bottom .<= edge) && trapezoid.top.sum() > edge.sum() {
      edge = trapezoid.top
      if edge.min() >= halfHeight { return true }
    }
    return false
  }
}
