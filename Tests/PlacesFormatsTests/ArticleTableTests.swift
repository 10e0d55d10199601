import PlacesDB
import PlacesInput
import PlacesTestSupport
import Testing

struct ArticleTableTests {
  private func records(_ text: String) throws -> [ArticleRecord] {
    var table = try ArticleTableReader(Array(text.utf8), named: "table")
    var records = [ArticleRecord]()
    while let record = try table.next() { records.append(record) }
    return records
  }

  @Test func quoteThatDoesNotEncloseTheCellIsText() throws {
    let rows = try records(
      "title\tlat\tlon\n\"Üns\" Theatre\t1\t2\n\"Open\t3\t4\n\"Whole \"\"one\"\"\"\t5\t6\nEnd\"\t7\t8\n")
    #expect(rows.map(\.title) == ["\"Üns\" Theatre", "\"Open", "Whole \"one\"", "End\""])
  }

  @Test func titleIsSpeltAsTheWikiSpellsIt() throws {
    #expect(
      try records("title,lat,lon\nCafe\u{301}\u{a0}Noir,1,2").map { Array($0.title.utf8) } == [
        Array("Caf\u{e9} Noir".utf8)
      ])
  }

  @Test func paddingOfAFixedWidthExportIsDropped() throws {
    #expect(try records("title,lat,lon\nPadded\0\0,1,2").map(\.title) == ["Padded"])
  }

  @Test func spreadsheetNumbers() throws {
    let row = try #require(
      try records("Title;Lat;Lon;Links;Popularity;Length;Type\nA;1,5;2;1.200;8E-06;NULL;city(5,000\n").first)
    #expect(row.coordinate == Coordinate(1.5, 2) && row.links == 1200 && row.popularity == 8e-6)
    #expect(row.length == nil && row.type == "city")
  }

  @Test(arguments: [",1,2,", "B,91,2,", "B,1,,", "B,(33.5),2,", "B,1,2,-5", "B,1,2,1.5", "B,1,2,many"])
  func badRowIsReportedWithItsLine(row: String) {
    #expect(
      failure { try records("title,lat,lon,links\n\"Two\nlines\",1,2,3\n\(row)\n") }?.description.hasPrefix(
        "table, line 4: ") == true)
  }

  @Test func overlongRowIsRefused() {
    #expect(failure { try records("title,lat,lon\n" + String(repeating: "a", count: 1 << 21)) }?.code == .limitExceeded)
  }

  @Test func anyTitleSurvivesAnyDialect() throws {
    var random = SeededRandom(seed: 9)
    for _ in 0..<rounds(100, soak: 10_000) {
      let delimiter = random.pick([",", ";", "\t", "|"])
      let ending = random.pick(["\n", "\r\n"])
      let titles = (0..<5).map { _ in
        "a" + (0..<6).map { _ in random.pick([",", ";", "\"", "é", "\n", " ", "#", "'"]) }.joined() + "z"
      }
      let rows = titles.map { ["1.5", "\"\($0.replacing("\"", with: "\"\""))\"", "-2"] }
      let text = ([["lat", "title", "lon"]] + rows).map { $0.joined(separator: delimiter) }.joined(separator: ending)
      let read = try records(text)
      #expect(read.map(\.title) == titles && read.allSatisfy { $0.coordinate == Coordinate(1.5, -2) })
    }
  }
}
