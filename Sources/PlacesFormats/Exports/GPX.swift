import PlacesDB

extension ReportFormat {
  /// GPX 1.1 waypoints, for GPS devices and hiking apps.
  public static let gpx = ReportFormat("gpx", mediaType: "application/gpx+xml") { XMLWriter<GPX>($0) }
}

private enum GPX: XMLDialect {
  static func opening(_ summary: DocumentSummary) -> String {
    """
    <gpx version="1.1" creator="placesdb" xmlns="http://www.topografix.com/GPX/1/1">
      <metadata>\(element("name", summary.title))\(element("desc", summary.notices))</metadata>

    """
  }

  static func point(for article: Article) -> String {
    // The schema stops short of +180.
    let longitude = article.coordinate.longitude == 180 ? -180 : article.coordinate.longitude
    let kind = article.kind.map { "<extensions><kind xmlns=\"urn:placesdb\">\($0)</kind></extensions>" }
    return "  <wpt lat=\"\(article.coordinate.latitude.plainText)\" lon=\"\(longitude.plainText)\">"
      + element("name", article.title) + element("desc", article.description) + element("src", article.credit)
      + "<link href=\"\(article.address.markupEscaped)\">\(element("text", article.title))</link>"
      + element("type", article.type) + (kind ?? "") + "</wpt>\n"
  }

  static let closing = "</gpx>\n"
}
