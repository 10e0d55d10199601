import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

struct TableImportTests {
  let scratch = Scratch()

  @Test func gzippedTableOfManyPiecesArrivesWhole() throws {
    var records = Synthetic.articles(3000)
    for index in records.indices { records[index].description = String(repeating: "Long", count: 800) }
    try gzipped([records.table]).write(to: scratch["table.tsv.gz"])
    let places = try scratch.database()
    #expect(try places.importTable(at: scratch["table.tsv.gz"]).articleCount == 3000)
    #expect(try places.top(.max, in: .world).articles.map(\.record) == BruteForce(records).records)
  }

  @Test func importIsAllOrNothing() throws {
    let places = try scratch.database(Synthetic.articles(10))
    let before = try places.allArticles()
    let more = Synthetic.articles(5000, seed: 2).table
    try gzipped([more]).dropLast(9).write(to: scratch["cut.gz"])
    #expect(failure { try places.importTable(at: scratch["cut.gz"]) }?.description.contains("truncated") == true)
    let error = failure { try places.importTable(at: scratch.write(more + "7\tBad\t1\t\n", to: "bad.tsv")) }
    #expect(error?.description.hasSuffix("line 5002: the longitude is missing") == true)
    #expect(try places.allArticles() == before && places.check().isEmpty)
    #expect(try places.importTable(at: scratch.write(more, to: "good.tsv")).articleCount == 5000)
  }

  @Test func rowsUpdateByPageIDOrTitle() async throws {
    let rig = try Rig([ArticleRecord(pageID: 9, title: "Fetched", coordinate: Rig.home)])
    try rig.places.importTable(
      at: scratch.write("title,lat,lon,links\nFetched,52,5,1\nKept,3,3,1\nKept,3,3,5\n", to: "a.csv"))
    try rig.places.importTable(at: scratch.write("title,lat,lon\nKept,3.0005,3\n", to: "b.csv"))
    try await rig.ingest()
    #expect(
      try rig.stored.map { "\($0.title) \($0.pageID ?? 0) \($0.coordinate) \($0.links ?? 0)" } == [
        "Kept 0 3.0005, 3 5", "Fetched 9 52, 5 0",
      ])
  }

  @Test func tableCannotRenameOrMoveWhatWasFetched() async throws {
    let rig = try Rig((1...2).map { (id: Int) in ArticleRecord(pageID: id, title: "Page \(id)", coordinate: Rig.home) })
    try await rig.ingest()
    let table = "page_id,title,lat,lon,description\n1,Other,52,5,Wrong\n,Page 2,52.001,5,Added\n,My hotel,52,5,Mine\n"
    #expect(
      try rig.places.importTable(at: scratch.write(table, to: "a.csv")).notices[0].hasPrefix("2 fetched articles kept"))
    func rows() throws -> [String] {
      try rig.stored.map { "\($0.pageID ?? 0) \($0.title) \($0.coordinate) \($0.description ?? "-")" }
    }
    #expect(try rows() == ["1 Page 1 52, 5 -", "2 Page 2 52, 5 Added", "0 My hotel 52, 5 Mine"])
    try await rig.ingest { $0.refreshes = true }
    #expect(try rows().last == "0 My hotel 52, 5 Mine")
  }
}
