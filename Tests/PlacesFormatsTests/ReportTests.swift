import Foundation
import PlacesDB
import PlacesExport
import PlacesInput
import PlacesTestSupport
import Testing

struct ReportTests {
  static let titles = [
    "@sohoplace", "-up", "=1+1", "<script>alert(\"&\")</script>", "Esc\u{1b}[31m", "東京タワー, 港区", "]]>",
  ]

  let scratch = Scratch()
  let report: Report

  init() throws {
    let places = try scratch.database()
    let center = Coordinate(52.3547498, 4.83)
    try places.store(
      Self.titles.enumerated().map { index, title in
        var record = ArticleRecord(
          pageID: index + 1, title: title, coordinate: center.moved(by: 500 * Double(index), towards: 90))
        record.description = index == 0 ? nil : String(repeating: title, count: 5)
        return record
      })
    let query = PlacesQuery(.circle(around: center, radius: Distance(kilometers: 10)), limit: 50)
    report = Report(try places.answer(query), to: query)
  }

  @Test func jsonKeepsItsContract() throws {
    let lines = try ReportFormat.json.render([report, report]).split(separator: "\n")
    #expect(lines.count == 2)
    #expect(
      lines[0].hasPrefix(
        #"{"origin": {"name": null, "lat": 52.3547498, "lon": 4.83}, "radius_m": 10000, "coverage": "none", "articles": "#
          + #"[{"wiki": "en", "page_id": 1, "title": "@sohoplace", "lat": 52.3547498, "lon": 4.83, "distance_m": 0, "#
          + #""description": null, "type": null, "links": null, "url": "https://en.wikipedia.org/wiki/@sohoplace", "#
          + #""app_url": "wikipedia://places?WMFArticleURL=https%3A%2F%2Fen.wikipedia.org%2Fwiki%2F%40sohoplace", "#
          + #""thumbnail_url": null"#))
    let object = try JSONSerialization.jsonObject(with: Data(lines[0].utf8)) as? [String: Any]
    #expect((object?["articles"] as? [[String: Any]])?.map { $0["title"] as? String } == Self.titles)
  }

  @Test(arguments: ReportFormat.all().filter { !$0.isBinary }) func strangersTextStaysText(format: ReportFormat) throws
  {
    let text = try format.render([report])
    #expect(!text.unicodeScalars.contains("\u{1b}") && text.contains("CC BY-SA 4.0"))
    if format.name != "table" { #expect(text.contains("https://en.wikipedia.org/wiki/-up")) }
    if ["html", "gpx", "kml"].contains(format.name) {
      #expect(!text.contains("<script") && text.contains("&lt;script&gt;"))
    }
  }

  @Test(arguments: [ReportFormat.geoPackage, .kmz]) func aBinaryFormatRefusesToRender(format: ReportFormat) throws {
    #expect(throws: PlacesError.self) { try format.render([report]) }
    #expect(try !format.data(for: [report]).isEmpty)
  }

  @Test func spreadsheetRunsNoFormula() throws {
    let cells = try ReportFormat.csv.render([report]).split(whereSeparator: \.isNewline).map {
      $0.split(separator: ",")[1]
    }
    #expect(cells[1...3] == ["'@sohoplace", "'-up", "'=1+1"])
  }

  @Test(arguments: [ReportFormat.geoJSON, .gpx, .kml, .kmz, .csv]) func mapFormatsReadBackAsFeeds(format: ReportFormat)
    throws
  {
    let locations = try Feed(data: format.data(for: [report])).locations
    #expect(
      try locations.map(\.coordinate) == report.hits.loaded().map(\.coordinate) && locations[3].name == Self.titles[3])
  }

  @Test(arguments: [40, 80]) func tableFitsTheTerminal(width: Int) throws {
    let rows = try ReportFormat.table(width: width).render([report]).split(separator: "\n").map(String.init).filter {
      $0.first?.isNumber == true
    }
    #expect(rows.count == Self.titles.count && rows.allSatisfy { $0.displayWidth <= width })
    let ends = try rows.dropFirst().map { try String($0[..<#require($0.range(of: "m E")).upperBound]).displayWidth }
    #expect(Set(ends).count == 1 && "東京a".displayWidth == 5)
  }

  @Test func failedWriteNamesTheCause() {
    let error = failure { try ReportFormat.json.write([report], to: scratch["absent/out.json"]) }
    #expect(error?.description.hasSuffix("No such file or directory") == true)
  }
}
