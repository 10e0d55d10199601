import PlacesDB

extension ReportFormat {
  /// KML placemarks, for Google Earth and map apps.
  public static let kml = ReportFormat("kml", mediaType: "application/vnd.google-earth.kml+xml") { XMLWriter<KML>($0) }
}

/// A KML description is HTML, so its text is escaped twice.
private enum KML: XMLDialect {
  static func opening(_ summary: DocumentSummary) -> String {
    """
    <kml xmlns="http://www.opengis.net/kml/2.2"><Document>
      \(element("name", summary.title))\(element("description", summary.notices.markupEscaped))

    """
  }

  static func point(for article: Article) -> String {
    let link = article.address.webAddress.map { "<a href=\"\($0.markupEscaped)\">\($0.markupEscaped)</a>" }
    let lines = [article.description?.markupEscaped, link, article.credit.markupEscaped].compactMap { $0 }
    let position = "\(article.coordinate.longitude.plainText),\(article.coordinate.latitude.plainText)"
    let kind = article.kind.map { "<ExtendedData><Data name=\"kind\"><value>\($0)</value></Data></ExtendedData>" }
    return "  <Placemark>" + element("name", article.title) + element("description", lines.joined(separator: "<br>"))
      + (kind ?? "") + "<Point>\(element("coordinates", position))</Point></Placemark>\n"
  }

  static let closing = "</Document></kml>\n"
}
