import PlacesCommon
import PlacesDB

extension ReportFormat {
  /// KML placemarks, with a route's line, for Google Earth and map apps.
  public static let kml = ReportFormat("kml", mediaType: "application/vnd.google-earth.kml+xml") {
    WaypointWriter<KML>($0, layout: $1)
  }

  /// KML in an archive, with the stored pictures and their credits.
  ///
  /// A ``ReportWriter`` reads them itself. A report that you make needs ``Report/addContent(from:)``.
  public static let kmz = ReportFormat(
    "kmz", mediaType: "application/vnd.google-earth.kmz", isBinary: true, showsPictures: true
  ) {
    WaypointWriter<KML>($0, layout: $1, isArchive: true)
  }
}

/// A KML description is HTML, so its text is escaped twice.
private enum KML: WaypointDialect {
  /// Google Earth's own white pin, which takes any colour.
  private static let icon = "<Icon><href>https://maps.google.com/mapfiles/kml/paddle/wht-blank.png</href></Icon>"

  /// Organic Maps knows only the styles that it has read before.
  static func opening(_ summary: DocumentSummary) -> String {
    let styles = PinStyle.all.map {
      "  <Style id=\"\($0.id)\"><IconStyle>\(color($0.color))\(icon)</IconStyle></Style>\n"
    }
    return """
      <kml xmlns="http://www.opengis.net/kml/2.2" xmlns:mwm="https://omaps.app"><Document>
        \(element("name", summary.title.printable))\(element("description", summary.notices.markupEscaped))
      \(styles.joined())  <Style id="route"><LineStyle>\(color(PinStyle.routeColor))<width>4</width></LineStyle></Style>

      """
  }

  static func opening(ofGroup name: String) -> String { "  <Folder>\(element("name", name))\n" }
  static let groupClosing = "  </Folder>\n"

  static func point(_ waypoint: Waypoint) -> String {
    let data = waypoint.properties.map { property in
      "<Data name=\"\(property.name.markupEscaped)\"><value>\(property.value.text?.markupEscapedLines ?? "")</value></Data>"
    }
    let parts = [
      element("name", waypoint.name.printable), element("description", waypoint.html),
      element("styleUrl", "#" + waypoint.style.id),
      "<ExtendedData>\(data.joined())\(element("mwm:icon", waypoint.style.organicMapsIcon))</ExtendedData>",
      "<Point>\(element("coordinates", tuple(waypoint.coordinate)))</Point>",
    ]
    return "    <Placemark>\(parts.joined())</Placemark>\n"
  }

  /// OsmAnd reads no MultiGeometry, and wants a position to a line.
  static func route(of report: Report, named name: String) -> String {
    let lines = report.lines.map { segment in
      // A line needs two positions.
      let tuples = (segment.count == 1 ? segment + segment : segment).map(tuple).joined(separator: "\n")
      return "    <Placemark>\(element("name", name))<styleUrl>#route</styleUrl>"
        + "<LineString><tessellate>1</tessellate>\(element("coordinates", tuples))</LineString></Placemark>\n"
    }
    return opening(ofGroup: "Route") + lines.joined() + groupClosing
  }

  static let closing = "</Document></kml>\n"

  private static func tuple(_ position: Coordinate) -> String {
    "\(position.longitude.plainText),\(position.latitude.plainText)"
  }

  /// KML has opacity, blue, green and red.
  private static func color(_ rgb: String) -> String {
    "<color>ff\(rgb.suffix(2))\(rgb.dropFirst(2).prefix(2))\(rgb.prefix(2))</color>"
  }
}
