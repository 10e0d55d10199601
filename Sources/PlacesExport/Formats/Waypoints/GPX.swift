import PlacesCommon
import PlacesDB

extension ReportFormat {
  /// GPX 1.1 waypoints, with a route's line, for GPS devices and hiking apps.
  public static let gpx = ReportFormat("gpx", mediaType: "application/gpx+xml") { WaypointWriter<GPX>($0, layout: $1) }
}

/// A waypoint's `type` is its group in OsmAnd. Organic Maps shows only `desc`, and reads OsmAnd's colour.
private enum GPX: WaypointDialect {
  static func opening(_ summary: DocumentSummary) -> String {
    """
    <gpx version="1.1" creator="placesdb" xmlns="http://www.topografix.com/GPX/1/1" xmlns:osmand="https://osmand.net">
      <metadata>\(element("name", summary.title.printable))\(element("desc", summary.notices))</metadata>

    """
  }

  static func opening(ofGroup name: String) -> String { "" }
  static let groupClosing = ""

  static func point(_ waypoint: Waypoint) -> String {
    let name = waypoint.name.printable
    let link = waypoint.address.map { "<link href=\"\($0.markupEscaped)\">\(element("text", name))</link>" }
    let parts = [
      element("ele", waypoint.elevation?.plainText), element("name", name), element("desc", waypoint.text),
      element("src", waypoint.credit), link ?? "",
      element("sym", waypoint.symbol ?? waypoint.style.garminSymbol), element("type", waypoint.group),
      extensions(of: waypoint),
    ]
    return "  <wpt \(attributes(of: waypoint.coordinate))>\(parts.joined())</wpt>\n"
  }

  static func route(of report: Report, named name: String) -> String {
    let lines = report.lines.enumerated().map { segment, positions in
      let points = positions.enumerated().map { index, position in
        let elevation = report.routeDetails.elevation(ofPoint: index, inSegment: segment)
        let end = elevation.map { ">\(element("ele", $0.plainText))</trkpt>" } ?? "/>"
        return "    <trkpt \(attributes(of: position))\(end)\n"
      }
      return "<trkseg>\n" + points.joined() + "  </trkseg>"
    }
    return "  <trk>\(element("name", name))\(lines.joined())</trk>\n"
  }

  static let closing = "</gpx>\n"

  private static func extensions(of waypoint: Waypoint) -> String {
    // The user's names may not be ones that an element can have.
    let isUsers = waypoint.hasUsersProperties
    let own = waypoint.properties.map { property in
      let tag = isUsers ? "column" : property.name
      let name = isUsers ? " name=\"\(property.name.markupEscaped)\"" : ""
      return "<\(tag) xmlns=\"urn:placesdb\"\(name)>\(property.value.text?.markupEscapedLines ?? "")</\(tag)>"
    }
    let style = element("osmand:icon", waypoint.style.osmAndIcon) + element("osmand:color", "#" + waypoint.style.color)
    return "<extensions>\(own.joined())\(style)</extensions>"
  }

  /// The schema stops short of +180.
  private static func attributes(of position: Coordinate) -> String {
    "lat=\"\(position.latitude.plainText)\" lon=\"\((position.longitude == 180 ? -180 : position.longitude).plainText)\""
  }
}
