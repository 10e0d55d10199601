import PlacesDB

/// A report's pins as SVG, with its circle or route, a scale bar and north.
///
/// Directions and distances are true from the middle of the map, which works at the poles and across longitude 180.
struct MapDrawing {
  private typealias Point = SIMD2<Double>

  private static let side = 400.0
  private static let margin = 36.0
  private static let pinRadius = 11.0
  /// More pins than this cannot all be moved clear of each other.
  private static let greatestSpreadCount = 150

  private let report: Report
  private let hits: [ArticleHit]
  private let cardPrefix: String
  private let center: Coordinate
  private var middle = Point.zero
  private var unitsPerMeter = 1.0

  init(_ report: Report, hits: [ArticleHit], cardPrefix: String) {
    self.hits = hits
    self.report = report
    self.cardPrefix = cardPrefix
    let positions = hits.map(\.article.coordinate) + report.lines.joined()
    center = report.origin?.coordinate ?? Self.mean(of: positions)
    let points = (positions + [center]).map(offset)
    let low = points.reduce(points[0], pointwiseMin)
    let high = points.reduce(points[0], pointwiseMax)
    middle = (low + high) / 2
    unitsPerMeter = (Self.side - 2 * Self.margin) / max((high - low).max(), 100)
  }

  var svg: String {
    """
    <svg viewBox="0 0 400 400" role="group" aria-label="Map of the articles, with north up">
    <g aria-hidden="true">\(backdrop)\(scaleBar)
    <path class="guide" d="M380 40V22m-4 6l4-6 4 6"/><text x="380" y="17">N</text></g>
    \(pins)</svg>
    """
  }

  private var backdrop: String {
    var parts: [String] = []
    if report.origin != nil {
      parts.append(Self.circle(at: place(center), radius: 5, class: "origin"))
      if let radius = report.radius, radius.meters * unitsPerMeter < Self.side * 2 {
        parts.append(Self.circle(at: place(center), radius: radius.meters * unitsPerMeter, class: "guide edge"))
      }
    }
    for segment in report.lines {
      var points = [place(segment[0])]
      for point in segment.map(place) where Self.length(point - points[points.count - 1]) >= 1 { points.append(point) }
      points.append(place(segment[segment.count - 1]))
      parts.append("<polyline class=\"route\" points=\"\(points.map(Self.text).joined(separator: " "))\"/>")
    }
    if let start = report.lines.first?.first {
      parts.append(Self.circle(at: place(start), radius: 5, class: "origin"))
    }
    return parts.joined()
  }

  private var scaleBar: String {
    let lengths = (0...7).flatMap { power in
      [1.0, 2, 5].map { $0 * (0..<power).reduce(1.0) { value, _ in value * 10 } }
    }
    let meters = lengths.last { $0 * unitsPerMeter <= 100 } ?? 1
    let width = meters * unitsPerMeter
    return "<path class=\"guide\" d=\"M14 385v5h\(width.plainText(decimals: 1))v-5\"/>"
      + "<text x=\"\((14 + width / 2).plainText(decimals: 1))\" y=\"385\">\(Distance(validMeters: meters))</text>"
  }

  /// Better articles keep their places; a pin that would hide one moves aside, on a line to its true spot.
  private var pins: String {
    var taken = [Point]()
    var leaders = ""
    var pins = ""
    for (index, hit) in hits.enumerated() {
      let number = report.firstRank + index
      let spot = place(hit.article.coordinate)
      let head = index < Self.greatestSpreadCount ? Self.freePoint(near: spot, avoiding: taken) : spot
      taken.append(head)
      if head != spot {
        leaders +=
          "<path class=\"guide\" d=\"M\(Self.text(spot))L\(Self.text(head))\"/>"
          + Self.circle(at: spot, radius: 2, class: "spot")
      }
      pins += """
        <a class="pin" id="\(cardPrefix)-pin-\(number)" href="#\(cardPrefix)-\(number)">\
        <title>\(number). \(hit.article.title.markupEscaped)</title>\(Self.circle(at: head, radius: Self.pinRadius, class: "head"))\
        <text x="\(head.x.plainText(decimals: 1))" y="\((head.y + 4).plainText(decimals: 1))">\(number)</text></a>

        """
    }
    return "<g aria-hidden=\"true\">\(leaders)</g>\n" + pins
  }

  private static func freePoint(near spot: Point, avoiding taken: [Point]) -> Point {
    let spiral = (0..<2000).lazy.map { step in
      spot + Point((Double(step) * 2.4).cosine, (Double(step) * 2.4).sine) * (4 * Double(step).squareRoot())
    }
    return spiral.first { point in
      point.min() >= margin - 1 && point.max() <= side - margin + 1
        && taken.allSatisfy { length($0 - point) > 2 * pinRadius + 1 }
    } ?? spot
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

  /// Metres east and south of the centre.
  private func offset(_ position: Coordinate) -> Point {
    let bearing = center.bearing(to: position).radians
    return Point(bearing.sine, -bearing.cosine) * center.meters(to: position)
  }

  private func place(_ position: Coordinate) -> Point { (offset(position) - middle) * unitsPerMeter + Self.side / 2 }

  private static func length(_ point: Point) -> Double { (point * point).sum().squareRoot() }
  private static func text(_ point: Point) -> String {
    "\(point.x.plainText(decimals: 1)),\(point.y.plainText(decimals: 1))"
  }

  private static func circle(at point: Point, radius: Double, class name: String) -> String {
    let x = point.x.plainText(decimals: 1)
    let y = point.y.plainText(decimals: 1)
    return "<circle class=\"\(name)\" cx=\"\(x)\" cy=\"\(y)\" r=\"\(radius.plainText(decimals: 1))\"/>"
  }
}
