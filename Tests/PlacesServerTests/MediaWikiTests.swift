import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct MediaWikiTests {
  static let geosearch = "list=geosearch&gscoord=52.35|4.83"
  private static let introduction = "The <Tower> is tall. It has 3.5 floors!\nNobody lives there."

  let served: Served
  let records: [ArticleRecord]

  init() throws {
    var tower = ArticleRecord(pageID: 5000, title: "Tower & Café", coordinate: Served.home)
    tower.description = "A tower"
    tower.thumbnail = "https://pictures.invalid/250px-Tower.jpg"
    tower.image = "Tower.jpg"
    tower.wikidata = 77_777
    tower.length = 900
    records = Synthetic.articles(700, around: Served.home, within: 40_000) + [tower]
    served = try Served(records)
    try served.database.cover([.circle(around: Served.home, radius: Distance(kilometers: 60))])
    try served.database.write { writer in
      let wiki = try writer.snapshot.stored("en")
      try writer.store(introduction: Self.introduction, pageID: 5000, in: wiki, at: Timestamp(Date()))
      try writer.store(otherNames: ["Old tower"], ofPage: 5000, in: wiki)
    }
  }

  func ask(_ query: String, version: Int = 2, at path: String = "/w/api.php") throws -> JSONValue {
    try served.json("\(path)?action=query&format=json&formatversion=\(version)&" + query.replacing("|", with: "%7C"))
  }

  @Test func geosearchGoesPastTenKilometresAndFiveHundred() throws {
    let answer = try ask(Self.geosearch + "&gsradius=50000&gslimit=max")
    let distances = answer.query.geosearch.elements.compactMap(\.dist.double)
    #expect(distances.count == records.count && distances == distances.sorted() && answer.warnings == .absent)
    #expect(answer.limits.geosearch.int == 10_000)
    let ranked = try ask("list=geosearch&gsbbox=52.8|4.1|51.9|5.5&gssort=relevance&gslimit=600").query.geosearch
    #expect(ranked.strings("title") == BruteForce(records).top(600, in: .world).map(\.title))
  }

  @Test func theTwoFormatVersionsDiffer() throws {
    let query = "generator=geosearch&ggscoord=52.35|4.83&ggslimit=1&prop=coordinates&coprop=dim&indexpageids&nonsense=1"
    let first = try ask(query, version: 1)
    #expect(first.batchcomplete.string == "" && first.query.pages["5000"].coordinates[0].primary.string == "")
    #expect(
      first.warnings.main["*"].string == "Unrecognized parameter: nonsense." && first.query.pageids[0].string == "5000")
    let second = try ask(query)
    #expect(second.batchcomplete == .flag(true) && second.query.pages[0].coordinates[0].primary == .flag(true))
    #expect(second.warnings.main.warnings.string == "Unrecognized parameter: nonsense.")
  }

  @Test func propertiesComeAsOnWikipedia() throws {
    let answer = try ask(
      "titles=old_tower|Nowhere&redirects=1&prop=description|pageimages|pageterms|pageprops|info|extracts"
        + "&inprop=url|displaytitle&exintro=1&ppprop=wikibase_item")
    let expected = """
      {"normalized": [{"fromencoded": false, "from": "old_tower", "to": "Old tower"}],
       "redirects": [{"from": "Old tower", "to": "Tower & Café"}],
       "pages": [{"ns": 0, "title": "Nowhere", "missing": true},
        {"pageid": 5000, "ns": 0, "title": "Tower & Café", "description": "A tower", "descriptionsource": "local",
         "thumbnail": {"source": "https://pictures.invalid/250px-Tower.jpg", "width": 250}, "pageimage": "Tower.jpg",
         "terms": {"alias": ["Old tower"], "label": ["Tower & Café"], "description": ["A tower"]},
         "pageprops": {"wikibase_item": "Q77777"}, "contentmodel": "wikitext", "pagelanguage": "en",
         "pagelanguagehtmlcode": "en", "pagelanguagedir": "ltr", "length": 900, "displaytitle": "Tower &amp; Café",
         "fullurl": "https://en.wikipedia.org/wiki/Tower_%26_Caf%C3%A9",
         "canonicalurl": "https://en.wikipedia.org/wiki/Tower_%26_Caf%C3%A9",
         "editurl": "https://en.wikipedia.org/wiki/Tower_%26_Caf%C3%A9?action=edit",
         "extract": "<p>The &lt;Tower&gt; is tall. It has 3.5 floors!</p>\\n<p>Nobody lives there.</p>"}]}
      """
    #expect(answer.query == JSONValue(parsing: expected) && answer.warnings == .absent)
  }

  @Test(arguments: [
    ("exsentences=1", "The <Tower> is tall."), ("exsentences=2", "The <Tower> is tall. It has 3.5 floors!"),
    ("exsentences=9", introduction), ("exchars=17", "The <Tower> is tall…"), ("exchars=500", introduction),
  ])
  func extractsAreShortened(parameter: String, text: String) throws {
    #expect(try ask("pageids=5000&prop=extracts&explaintext=&" + parameter).query.pages[0].extract.string == text)
  }

  @Test func aSectionIsDroppedAndAnImpossibleTitleIsInvalid() throws {
    let pages = try ask("titles=Old_tower%23History|%5Bx%5D&redirects").query.pages
    #expect(pages[0].invalid == .flag(true) && pages[1].pageid.int == 5000)
  }

  @Test func aTitleIsReadAsTheWikiReadsIt() throws {
    let cases = [
      ("Amsterdam", ":amsterdam", "en"), ("Amsterdam", "_:_Amsterdam #History", "en"),
      ("Den Haag", "\u{200e}Den\u{a0}\u{3000}Haag", "en"), ("Café & Co", "Cafe\u{301} &amp; Co", "en"),
      ("თბილისის ზღვა", "თბილისის_ზღვა", "ka"), ("ß 1", "ß_1", "en"), ("ⅳ 1", "ⅳ_1", "en"), ("ǅep 1", "ǅep_1", "en"),
      ("Århus", "århus", "en"), ("İzmir", "izmir", "tr"), ("Izmir", "izmir", "en"), ("pier #4", "pier #4", "en"),
    ]
    for (title, typed, language) in cases {
      let place = ArticleRecord(pageID: 6000, title: title, coordinate: Coordinate(1, 1))
      try served.database.store([place], language: language)
      let path = "/\(language)/w/api.php"
      let query = try ask("titles=" + typed.percentEncoded(), at: path).query
      #expect(query.pages[0].pageid.int == 6000 && query.redirects == .absent, "\(typed)")
      #expect(query.normalized.strings("to") == (typed == title ? [] : [title]), "\(typed)")
      #expect(try ask("list=geosearch&gspage=" + typed.percentEncoded(), at: path).error == .absent, "\(typed)")
    }
  }

  @Test func anImpossibleTitleComesBackAsTyped() throws {
    let cases = [":", "::Tower", "#History", "A%20B", "A\tB", "A[1]", "~~~", String(repeating: "é", count: 128)]
    for typed in cases {
      let query = try ask("titles=" + typed.percentEncoded()).query
      #expect(query.pages[0].invalid == .flag(true) && query.pages[0].title.string == typed, "\(typed)")
      #expect(
        try ask("list=geosearch&gspage=" + typed.percentEncoded()).error.code.string == "invalidtitle", "\(typed)")
    }
  }

  @Test(arguments: ["100%", "A%2", "A%2G", "A~~B", "A:B"]) func aTitleThatOnlyLooksLikeMarkupIsPossible(typed: String)
    throws
  {
    let page = try ask("titles=" + typed.percentEncoded()).query.pages[0]
    #expect(page.invalid == .absent && page.missing == .flag(true))
  }

  @Test func aGeosearchAroundAPageLeavesItOut() throws {
    try served.database.store([ArticleRecord(pageID: 6000, title: "Same spot", coordinate: Served.home)])
    let others = try ask(Self.geosearch + "&gsradius=9000&gslimit=6").query.geosearch.strings("title").dropFirst()
    let listed = try ask("list=geosearch&gspage=Old_tower&gsradius=9000&gslimit=5").query.geosearch.strings("title")
    #expect(listed == Array(others) && listed.count == 5 && listed.first == "Same spot")
    let generated = try ask("generator=geosearch&ggspage=Tower_%26_Caf%C3%A9&ggslimit=1").query.pages
    #expect(generated.strings("title") == ["Same spot"])
  }

  @Test func paramInfoGivesEachModulesPrefixAndLimit() throws {
    let query = try ask("action=paraminfo&modules=query|nonsense")
    let lists = query.paraminfo.modules[0].parameters.elements.first { $0.name.string == "list" }
    #expect(lists?.submodules.geosearch.string == "query+geosearch" && query.warnings.paraminfo != .absent)
    let geosearch = try ask("action=paraminfo&modules=query%2Bgeosearch").paraminfo.modules[0]
    #expect(geosearch["prefix"].string == "gs" && geosearch.generator == .flag(true))
    #expect(geosearch.parameters[0].name.string == "limit" && geosearch.parameters[0].max.int == 10_000)
  }

  @Test(arguments: [
    ("list=geosearch", "missingparam"), (geosearch + "&gsbbox=1|0|0|1", "invalidparammix"),
    ("list=geosearch&gscoord=91|0", "invalid-coord"), ("list=geosearch&gscoord=nan|0", "invalid-coord"),
    ("list=geosearch&gsbbox=48|2|48.1|2.1", "invalid-bbox"), (geosearch + "&gsradius=9", "outofrange"),
    (geosearch + "&gsradius=500.5", "badinteger"), (geosearch + "&gsglobe=moon", "badvalue"),
    ("list=geosearch&gspage=Nowhere", "missingtitle"), ("generator=allpages", "badgenerator"),
    ("continue=x", "badcontinue"),
    ("action=parse", "badvalue"), ("format=xml", "badvalue"), ("list=search", "missingparam"),
    ("list=search&srsearch=incategory:Towers", "unsupported"), ("list=search&srsearch=a+-tower", "unsupported"),
    ("list=search&srsearch=towr~", "unsupported"),
    ("pageids=" + (1...51).map(String.init).joined(separator: "|"), "toomanyvalues"),
  ])
  func errorsAreMediaWikis(query: String, code: String) throws {
    let reply = try served.client.get("/w/api.php?action=query&" + query.replacing("|", with: "%7C"))
    #expect(reply.status == 200 && reply.headers["mediawiki-api-error"] == code)
    #expect(reply.json.error.code.string == code && reply.json.error.info.string != nil && reply.json.query == .absent)
    #expect(try ask(query + "&errorformat=plaintext").errors[0].code.string == code)
  }

  @Test(arguments: [
    ("list=allpages", "unrecognizedvalues"), ("titles=A&prop=revisions", "unrecognizedvalues"),
    (geosearch + "&gslimit=10001", "outofrange"), (geosearch + "&gsprimary=all", "unsupported"),
    (geosearch + "&gsnamespace=6", "unsupported"), ("pageids=5000&prop=extracts", "unsupported"),
    ("pageids=1&prop=extracts&exintro", "placesdb-no-extract"), ("callback=f", "unrecognizedparams"),
    ("list=geosearch&gscoord=10|10", "placesdb-coverage-gap"),
    ("generator=search&gsrsearch=nearcoord:99km,52.35,4.83", "placesdb-coverage-gap"),
  ])
  func whatItCannotDoIsAWarning(query: String, code: String) throws {
    #expect(try ask(query + "&errorformat=plaintext").warnings.strings("code") == [code])
  }

  @Test(arguments: ["application/x-www-form-urlencoded", "multipart/form-data; boundary=edge"])
  func aFormIsReadLikeTheQuery(mediaType: String) throws {
    let fields = [
      ["continue", ""], ["titles", "Tower & Café"], ["exintro", ""], ["prop", "extracts"], ["explaintext", ""],
    ]
    let encoded = fields.map { "\($0[0])=\($0[1].percentEncoded().replacing("%20", with: "+"))" }.joined(separator: "&")
    let parts = fields.map { "--edge\r\nContent-Disposition: form-data; name=\"\($0[0])\"\r\n\r\n\($0[1])\r\n" }
    let body = mediaType.hasPrefix("multipart") ? parts.joined() + "--edge--\r\n" : encoded
    let answer = try served.client.send(
      "POST", "/w/api.php?action=query", headers: ["Content-Type": mediaType], body: body
    ).json
    #expect(answer.query.pages["5000"].extract.string == Self.introduction && answer.warnings == .absent)
  }

  @Test func aFormIsReadAsPHPReadsIt() throws {
    let cases = [
      "titles=Old+tower&redirects", "redirects&titles=Old%20tower", "&titles=Old_tower&&redirects=a=b&",
      "titles=Old+tower#100%&redirects=",
    ]
    for body in cases {
      let headers = ["Content-Type": "application/x-www-form-urlencoded; charset=UTF-8"]
      let answer = try served.client.send("POST", "/w/api.php?action=query", headers: headers, body: body).json
      #expect(answer.query.pages["5000"].title.string == "Tower & Café" && answer.warnings == .absent, "\(body)")
    }
  }

  @Test(arguments: [("a&", 201), ("a", 256 * 1024 + 1)]) func tooLargeAFormIsRefused(piece: String, count: Int) throws {
    let headers = ["Content-Type": "application/x-www-form-urlencoded"]
    let body = String(repeating: piece, count: count)
    #expect(try served.client.send("POST", "/w/api.php?action=query", headers: headers, body: body).status == 400)
  }

  @Test func madeUpIDsOutliveChangesAndTellNamesakesApart() throws {
    func ids() throws -> [Double?: Int] {
      let rows = try ask("list=geosearch&gscoord=0|0&gsradius=9000&gslimit=50").query.geosearch.elements
      return rows.reduce(into: [:]) { $0[$1.lat.double] = $1.pageid.int }
    }
    let shops = [-0.0, 0.01, 0.02].map { ArticleRecord(pageID: nil, title: "Shop", coordinate: Coordinate($0, -0.0)) }
    try served.database.store(shops)
    let first = try ids()
    #expect(Set(first.values).count == 3 && first.values.allSatisfy(MadeUpPageID.range.contains))

    // Better articles take the shops' rows when the file is packed again.
    try served.database.pack(Synthetic.articles(50, around: Served.home, within: 900, firstID: 7000))
    #expect(try ids() == first)
    let asked = (first.values + [5000, MadeUpPageID.range.lowerBound]).map(String.init).joined(separator: "|")
    let pages = try ask("prop=coordinates&pageids=" + asked).query.pages.elements
    #expect(pages.count == 5 && pages.first?.pageid.int == 5000 && pages.last?.missing == .flag(true))
    for page in pages.dropFirst().dropLast() { #expect(first[page.coordinates[0].lat.double] == page.pageid.int) }
  }

  @Test(arguments: [
    geosearch, "generator=geosearch&ggsbbox=53|4|52|5", "list=search&srsearch=nearcoord:52.35,4.83",
    "generator=search&gsrsearch=nearcoord:52.35,4.83",
  ])
  func anImportedTableNeverPassesForComplete(query: String) throws {
    func warnings() throws -> [String] {
      let answer = try ask(query + "&errorformat=plaintext", at: "/da/w/api.php")
      #expect(answer.query.members.values.contains { $0.strings("title") == ["Tårnet"] })
      return answer.warnings.strings("code")
    }
    try served.scratch.database([ArticleRecord(pageID: nil, title: "Tårnet", coordinate: Served.home)], language: "da")
    #expect(try warnings() == ["placesdb-coverage-unknown"])
    try served.database.cover([.circle(around: Served.home, radius: Distance(meters: 20))], language: "da")
    #expect(try warnings() == ["placesdb-coverage-gap"])
    try served.database.cover([.world], language: "da")
    #expect(try warnings() == [])
  }

  @Test func eachWikiHasItsAddressAndEveryPageAnID() throws {
    try served.database.pack([ArticleRecord(pageID: nil, title: "Tårnet", coordinate: Served.home)], language: "da")
    let row = try ask(Self.geosearch, at: "/da/w/api.php").query.geosearch[0]
    let id = try #require(row.pageid.int)
    #expect(try ask("pageids=\(id)", at: "/da/w/api.php").query.pages.strings("title") == ["Tårnet"])
    #expect(try ask("pageids=\(id)").query.pages[0].missing == .flag(true))
    #expect(try ask("meta=siteinfo", at: "/da/w/api.php").query.general.server.string == "https://da.wikipedia.org")
  }
}
