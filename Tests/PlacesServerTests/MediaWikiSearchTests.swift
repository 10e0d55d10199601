import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// The modules that search by words: `search`, `opensearch` and `prefixsearch`.
extension MediaWikiTests {
  @Test(arguments: ["relevance", "incoming_links_desc"]) func nearTitleLeavesItsPageOut(sort: String) throws {
    var origin = ArticleRecord(pageID: 6000, title: "1km, the best", coordinate: Served.home)
    origin.links = 1_000_000
    origin.popularity = 1
    try served.database.store([origin])
    func search(_ text: String, _ more: String) throws -> JSONValue {
      try ask("list=search&srsort=\(sort)&srsearch=" + text.percentEncoded() + more).query
    }
    for (radius, meters) in [("", 5000), ("8km,", 8000), ("5mi,", 8047), ("9000yd,", 8230)] {
      let all = try search("nearcoord:\(meters)m,52.35,4.83", "&srlimit=max").search.strings("title")
      let text = "neartitle:\"\(radius)1km, the best\""
      let pages = try [0, 10].map { try search(text, "&sroffset=\($0)") }
      #expect(all.first == origin.title && pages.flatMap { $0.search.strings("title") } == Array(all[1...20]))
      #expect(pages[0].searchinfo.totalhits.int == all.count - 1)
    }
  }

  @Test func nearCoordTakesTheWikisUnits() throws {
    let cases: [(String, Double)] = [
      ("1mi", 1609), ("5000ft", 1524), ("2000yd", 1829), ("2km", 2000), ("1m", 10), ("0km", 10), ("3ft", 10),
    ]
    for (radius, meters) in cases {
      let center = Coordinate(1, 1)
      let places = [(6000, "Inside", -0.1), (6001, "Outside", 0.1)].map { id, title, margin in
        ArticleRecord(pageID: id, title: title, coordinate: center.moved(by: meters + margin, towards: 0))
      }
      try served.database.store(places)
      #expect(
        try ask("list=search&srsearch=nearcoord:\(radius),1,1").query.search.strings("title") == ["Inside"], "\(radius)"
      )
    }
  }

  @Test func anUnreadableCircleOnlyWarns() throws {
    let cases = [
      ("nearcoord:1,1,1", "invalid-distance"), ("nearcoord:%2B1km,1,1", "invalid-distance"),
      ("nearcoord:1nm,1,1", "invalid-distance"), ("nearcoord:1km,1", "invalid-coordinates"),
      ("nearcoord:1km,1,1,1", "invalid-coordinates"), ("neartitle:Nowhere", "invalid-coordinates"),
      ("neartitle:far,Old_tower", "invalid-distance"), ("neartitle:1km,Nowhere", "unknown-title"),
    ]
    for (text, fault) in cases {
      let answer = try ask("list=search&errorformat=plaintext&srsearch=" + text)
      #expect(answer.warnings[0].code.string == "geodata-search-feature-" + fault, "\(text)")
      #expect(answer.query.searchinfo.totalhits.int == records.count, "\(text)")
    }
  }

  @Test func aGeneratedSearchGivesWhatIsAskedFor() throws {
    let search = "generator=search&gsrsearch=cafe+nearcoord:1km,52.35,4.83"
    let page = #""pageid": 5000, "ns": 0, "title": "Tower & Café", "index": 1"#
    #expect(try ask(search).query == JSONValue(parsing: #"{"pages": [{\#(page)}]}"#))
    let expected = #"{"searchinfo": {"totalhits": 1}, "pages": [{\#(page), "size": 900, "snippet": "A tower"}]}"#
    #expect(try ask(search + "&gsrinfo=totalhits&gsrprop=size|snippet").query == JSONValue(parsing: expected))
    let info = try ask("generator=search&gsrsearch=Towre+cafe&gsrinfo=totalhits|suggestion").query.searchinfo
    #expect(info.totalhits.int == 0 && info.suggestionsnippet.string == "Tower &amp; Café")
  }

  @Test func searchContinuesUntilAllIsGiven() throws {
    var titles: [String] = []
    var continuation = ""
    repeat {
      let answer = try ask("list=search&srsearch=nearcoord:20km,52.35,4.83&srlimit=60&meta=siteinfo" + continuation)
      #expect(answer.warnings == .absent && (answer.query.general == .absent) == !titles.isEmpty)
      titles += answer.query.search.strings("title")
      continuation = answer["continue"].members.map { "&\($0)=\($1.string ?? String($1.int ?? 0))" }.joined()
    } while !continuation.isEmpty && titles.count < 1000
    #expect(titles.count > 120 && titles == BruteForce(records).top(.max, within: 20_000, of: Served.home).map(\.title))
  }

  @Test func searchTakesWordsAndSuggests() throws {
    let found = try ask("generator=search&gsrsearch=cafe+nearcoord:1km,52.35,4.83&prop=info")
    #expect(found.query.pages.strings("title") == ["Tower & Café"] && found.query.pages[0].index.int == 1)
    #expect(
      try ask("list=search&srsearch=Towre+cafe&srinfo=suggestion").query.searchinfo.suggestion.string == "Tower & Café")
    #expect(try ask("list=search&srsearch=Tower&srinfo=suggestion").query.searchinfo == .absent)
  }

  @Test func titlesAreCompleted() throws {
    let open = try served.json("/w/api.php?action=opensearch&search=tower%20%26")
    #expect(open[0].string == "tower &" && open[1][0].string == "Tower & Café")
    #expect(open[3][0].string?.hasSuffix("/wiki/Tower_%26_Caf%C3%A9") == true)
    let letter = String(records[0].title.prefix(1))
    let right = try served.database.completions(of: letter, limit: 4).map(\.title)
    let first = try ask("list=prefixsearch&pslimit=2&pssearch=" + letter.percentEncoded())
    #expect(first["query"]["prefixsearch"].elements.map { $0["title"].string } == Array(right.prefix(2)))
    #expect(first["continue"]["psoffset"].int == 2)
    let second = try ask("generator=prefixsearch&gpslimit=2&gpsoffset=2&gpssearch=" + letter.percentEncoded())
    #expect(Set(second["query"]["pages"].elements.map { $0["title"].string }) == Set(right.suffix(2)))
  }
}
