import PlacesDB

/// A report's pins as SVG, with its circle, route or polygons, a scale bar, north and, where the scale suits, the base map.
struct MapDrawing {
  private typealias Point = MapProjection.Point

  private static let pinRadius = 10.0

  private let report: Report
  private let hits: [ArticleHit]
  /// A route's segments, or the rings of polygons.
  private let lines: [[Coordinate]]
  private let cardPrefix: String
  private let projection: MapProjection

  init(_ report: Report, hits: [ArticleHit], cardPrefix: String) {
    self.hits = hits
    self.report = report
    self.cardPrefix = cardPrefix
    lines = report.boundary?.outlines ?? report.lines
    projection = MapProjection(
      fitting: hits.map(\.article.coordinate) + lines.joined(), around: report.origin?.coordinate,
      hasLines: !report.lines.isEmpty)
  }

  var svg: String {
    """
    <svg viewBox="0 0 400 400" role="group" aria-label="Map of the articles, with north up">
    <g aria-hidden="true">\(baseMap)\(guides)\(scaleBar)
    <path class="guide" d="M380 40V22m-4 6l4-6 4 6"/><text x="380" y="17">N</text></g>
    \(pins)</svg>
    """
  }

  private var baseMap: String {
    guard let box = projection.surroundings, projection.zoom <= BaseMap.maximumZoom else { return "" }
    func path(of layer: BaseMap.Layer) -> String {
      BaseMap.path(of: layer, in: box, zoom: projection.zoom, project: projection.place)
    }
    let layers = BaseMap.Layer.allCases.map { "<path class=\"\($0.rawValue)\" d=\"\(path(of: $0))\"/>" }
    return "<rect class=\"sea\" width=\"400\" height=\"400\"/>" + layers.joined()
      + "<text class=\"source\" x=\"395\" y=\"394\">\(BaseMap.credit)</text>"
  }

  private var guides: String {
    var parts: [String] = []
    if let center = report.origin.map({ projection.place($0.coordinate) }) {
      parts.append(Self.circle(at: center, radius: 5, class: "origin"))
      if let radius = report.radius.map({ $0.meters * projection.unitsPerMeter }), radius < MapProjection.side * 2 {
        parts.append(Self.circle(at: center, radius: radius, class: "guide edge"))
      }
    }
    for segment in lines.flatMap(projection.place) {
      var points = [segment[0]]
      for point in segment where Self.length(point - points[points.count - 1]) >= 1 { points.append(point) }
      points.append(segment[segment.count - 1])
      parts.append("<polyline class=\"route\" points=\"\(points.map(Self.text).joined(separator: " "))\"/>")
    }
    if let start = report.lines.first?.first {
      parts.append(Self.circle(at: projection.place(start), radius: 5, class: "origin"))
    }
    return parts.joined()
  }

  private var scaleBar: String {
    guard projection.hasScale else { return "" }
    let lengths = (0...7).flatMap { power in [1.0, 2, 5].map { $0 * 10.raised(to: Double(power)) } }
    let meters = lengths.last { $0 * projection.unitsPerMeter <= 100 } ?? 1
    let width = meters * projection.unitsPerMeter
    return "<path class=\"guide\" d=\"M14 385v5h\(width.plainText(decimals: 1))v-5\"/>"
      + "<text x=\"\((14 + width / 2).plainText(decimals: 1))\" y=\"385\">\(Distance(validMeters: meters))</text>"
  }

  /// Each is a dot on its article. Those that have room, the best first, get their number on top of all dots.
  private var pins: String {
    let spots = hits.map { projection.place($0.article.coordinate) }
    var numbered: [Int] = []
    for index in hits.indices.sorted(by: { hits[$0].article.outranks(hits[$1].article) })
    where numbered.allSatisfy({ Self.length(spots[$0] - spots[index]) >= 2 * Self.pinRadius }) {
      numbered.append(index)
    }

    func link(to index: Int, attributes: String, content: String) -> String {
      let number = report.firstRank + index
      return "<a \(attributes) href=\"#\(cardPrefix)-\(number)\">"
        + "<title>\(number). \(hits[index].article.title.markupEscaped)</title>\(content)</a>\n"
    }
    let dots = spots.enumerated().map { index, spot in
      link(
        to: index, attributes: "class=\"pin\" id=\"\(cardPrefix)-pin-\(report.firstRank + index)\"",
        content: Self.circle(at: spot, radius: Self.pinRadius + 3, class: "halo")
          + Self.circle(at: spot, radius: 3.5, class: "spot"))
    }
    let heads = numbered.map { index in
      let position =
        "x=\"\(spots[index].x.plainText(decimals: 1))\" y=\"\((spots[index].y + 3.5).plainText(decimals: 1))\""
      return link(
        to: index, attributes: "class=\"head\" tabindex=\"-1\"",
        content: Self.circle(at: spots[index], radius: Self.pinRadius, class: "spot")
          + "<text \(position)>\(report.firstRank + index)</text>")
    }
    return dots.joined() + "<g aria-hidden=\"true\">\(heads.joined())</g>"
  }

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
