import Foundation
import PlacesDB
import PlacesExport
import PlacesInput
import PlacesParsing
import PlacesService
import PlacesTestSupport
import Testing

/// A feed that several threads answer gives the document that one would.
struct ParallelBatchTests {
  let scratch = Scratch()
  let places: PlacesDatabase
  let origins: [Location]

  init() throws {
    let records = Synthetic.articles(1500)
    places = try scratch.database(records)
    // Every seventh has no articles.
    origins = records.prefix(1200).enumerated().map { number, record in
      Location(name: "Place \(number)", coordinate: number % 7 == 0 ? Coordinate(-60, -140) : record.coordinate)
    }
  }

  private func answer(_ origins: [Location], as format: ReportFormat, options: [String: String]) throws {
    let rows = origins.map { "\($0),\($0.coordinate)\n" }
    let feed = try scratch.write("name,lat,lon\n" + rows.joined(), to: "feed.csv")
    let writer = try ReportWriter(format, to: scratch["out"])
    var values = OptionValues()
    for option in QueryOptions.near { try options[option.name].map { try values.add($0, for: option) } }
    let responder = try Responder(QueryOptions(values), database: places, writer: writer) { _ in }
    try responder.nearEachPlace { try FeedStream(options: ReadingOptions(), to: $0).read(path: feed.path) }
    _ = try responder.finish()
  }

  private func expectAsOneByOne(_ origins: [Location], as format: ReportFormat, limit: Int, kilometers: UInt) throws {
    try answer(origins, as: format, options: ["limit": "\(limit)", "radius": "\(kilometers)km"])
    let reports = try origins.map { origin in
      let query = PlacesQuery(
        .circle(around: origin.coordinate, radius: Distance(kilometers: kilometers)), limit: limit)
      return Report(try places.answer(query), to: query, named: origin.name)
    }
    try format.write(reports, to: scratch["right"])
    // Only a feed's places have row numbers.
    let rows = try String(contentsOf: scratch["out"], encoding: .utf8).components(separatedBy: "\r\n")
    let unnumbered = rows.map { format.name == "csv" ? $0.replacing(/,false,\d+,/, with: ",false,,") : $0 }
    // A report that is made by hand has no notices.
    let written = unnumbered.joined(separator: "\r\n").replacing(/"notices": \[\{.*\}\]/, with: #""notices": []"#)
    let isRight = try written == String(contentsOf: scratch["right"], encoding: .utf8)
    #expect(isRight)
  }

  @Test(arguments: [ReportFormat.table(), .json, .geoJSON, .csv, .gpx]) func manyShortAnswers(format: ReportFormat)
    throws
  {
    try expectAsOneByOne(origins, as: format, limit: 2, kilometers: 10)
  }

  @Test func answersTooLongForABatch() throws {
    try expectAsOneByOne(Array(origins.prefix(9)), as: .geoJSON, limit: 1400, kilometers: 12_000)
  }

  @Test func faultOfOneWorkerEndsThemAll() throws {
    try places.write { try $0.connection.execute("DELETE FROM placesdb_block WHERE id = 50") }
    #expect(failure { try answer(origins, as: .csv, options: ["radius": "1m"]) }?.code == .damaged)
    #expect(!FileManager.default.fileExists(atPath: scratch["out"].path))
  }
}
