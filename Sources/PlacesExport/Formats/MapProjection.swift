import PlacesDB

/// Fits positions into the square of an exported map.
///
/// Directions and distances are true from its centre, which works at the poles and across longitude 180. What spans
/// much of the globe and has no centre or line is plotted by longitude and latitude instead.
struct MapProjection {
  typealias Point = SIMD2<Double>

  static let side = 400.0
  private static let margin = 36.0
  /// Beyond this, the rim is too distorted to recognise.
  private static let maximumTrueReach = 9_000_000.0

  /// `nil` for the plot of the whole globe.
  private let center: Coordinate?
  private var middle = Point.zero
  private(set) var unitsPerMeter = side / (2 * Earth.halfCircumference)

  init(fitting positions: [Coordinate], around origin: Coordinate?, hasLines: Bool) {
    let center = origin ?? Self.mean(of: positions)
    let isGlobal = positions.contains { center.meters(to: $0) > Self.maximumTrueReach / 2 }
    self.center = isGlobal && origin == nil && !hasLines ? nil : center
    guard self.center != nil else { return }
    let points = (positions + [center]).map(offset)
    let low = points.reduce(points[0], pointwiseMin)
    let high = points.reduce(points[0], pointwiseMax)
    middle = (low + high) / 2
    unitsPerMeter = (Self.side - 2 * Self.margin) / max((high - low).max(), 100)
  }

  /// Whether one scale holds across the map.
  var hasScale: Bool { center != nil }

  /// More than is in sight. `nil` if a base map would be too distorted.
  var surroundings: BoundingBox? {
    guard let center else { return .world }
    let reach = (middle * middle).sum().squareRoot() + 0.75 * Self.side / unitsPerMeter
    return reach > Self.maximumTrueReach ? nil : Circle(center: center, radius: reach).bounds
  }

  /// That of a web map which shows as much.
  var zoom: Int {
    let circumference = 2 * Earth.halfCircumference * max(0.25, center?.latitude.radians.cosine ?? 1)
    return max(0, Int((circumference * unitsPerMeter / 256).binaryLogarithm.rounded()))
  }

  func place(_ position: Coordinate) -> Point { (offset(position) - middle) * unitsPerMeter + Self.side / 2 }

  /// In pieces, where it leaves the plot of the whole globe at one side and comes back at the other.
  func place(line: [Coordinate]) -> [[Point]] {
    var pieces: [[Point]] = []
    for point in line.map(place) {
      if pieces.last?.last.map({ center == nil && abs($0.x - point.x) > Self.side / 2 }) ?? true { pieces.append([]) }
      pieces[pieces.count - 1].append(point)
    }
    return pieces
  }

  /// Metres east and south of the centre.
  private func offset(_ position: Coordinate) -> Point {
    guard let center else { return Point(position.longitude, -position.latitude) * Earth.metersPerDegree }
    let bearing = center.bearing(to: position).radians
    return Point(bearing.sine, -bearing.cosine) * center.meters(to: position)
  }

  private static func mean(of positions: [Coordinate]) -> Coordinate {
    let reference = positions[0].longitude
    let sum = positions.reduce(Point.zero) {
      $0 + Point(($1.longitude - reference).remainder(dividingBy: 360), $1.latitude)
    }
    let mean = sum / Double(positions.count)
    return Coordinate(
      validLatitude: max(-90, min(90, mean.y)), longitude: (reference + mean.x).remainder(dividingBy: 360))
  }
}
