import PlacesDB

extension ReportFormat {
  /// GPX 1.1 waypoints, for GPS devices and hiking apps.
  public static let gpx = ReportFormat("gpx") { reports in
    let waypoints = reports.articles.map { article in
      // The schema stops short of +180.
      let longitude = article.coordinate.longitude == 180 ? -180 : article.coordinate.longitude
      return "  <wpt lat=\"\(article.coordinate.latitude.plainText)\" lon=\"\(longitude.plainText)\">"
        + element("name", article.title) + element("desc", article.description) + element("src", article.credit)
        + "<link href=\"\(article.address.markupEscaped)\">\(element("text", article.title))</link>"
        + element("type", article.type) + "</wpt>\n"
    }
    return """
      <?xml version="1.0" encoding="UTF-8"?>
      <gpx version="1.1" creator="placesdb" xmlns="http://www.topografix.com/GPX/1/1">
        <metadata>\(element("name", reports.title))\(element("desc", reports.notices))</metadata>
      \(waypoints.joined())</gpx>

      """
  }

  /// KML placemarks, for Google Earth and map apps.
  public static let kml = ReportFormat("kml") { reports in
    // A KML description is HTML, so its text is escaped twice.
    let placemarks = reports.articles.map { article in
      let link = article.address.webAddress.map { "<a href=\"\($0.markupEscaped)\">\($0.markupEscaped)</a>" }
      let lines = [article.description?.markupEscaped, link, article.credit.markupEscaped].compactMap { $0 }
      let position = "\(article.coordinate.longitude.plainText),\(article.coordinate.latitude.plainText)"
      return "  <Placemark>" + element("name", article.title) + element("description", lines.joined(separator: "<br>"))
        + "<Point>\(element("coordinates", position))</Point></Placemark>\n"
    }
    return """
      <?xml version="1.0" encoding="UTF-8"?>
      <kml xmlns="http://www.opengis.net/kml/2.2"><Document>
        \(element("name", reports.title))\(element("description", reports.notices.markupEscaped))
      \(placemarks.joined())</Document></kml>

      """
  }

  private static func element(_ name: String, _ text: String?) -> String {
    text.map { "<\(name)>\($0.markupEscaped)</\(name)>" } ?? ""
  }
}

extension [Report] {
  var title: String { count == 1 ? self[0].heading : "Articles near \(count.counting("place"))" }
}
