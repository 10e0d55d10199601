import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

@testable import PlacesIngest

/// Small invented answers, spelt as MediaWiki spells them. They need no recordings.
struct WireFormatTests {
  private let probe = Circle(center: Rig.home, radius: 1000)

  @Test func siteInfo() async throws {
    let replay = try Replay(
      #"""
      {"batchcomplete":true,"query":{"general":{"sitename":"Fen","server":"//fen.invalid","articlepath":"/w/$1"},
      "rightsinfo":{"url":"//terms.invalid/by","text":"Fen licence"}}}
      """#)
    let site = try await replay.source.site(named: "fen")
    #expect(site.address(ofTitle: "A b") == "https://fen.invalid/w/A_b")
    #expect(site.attribution == "Text by the contributors to fen.invalid, Fen licence, https://terms.invalid/by")
  }

  @Test func listingRowsOfBothBackends() async throws {
    let replay = try Replay(
      #"""
      {"batchcomplete":true,"query":{"geosearch":[
      {"pageid":31,"ns":0,"title":"M\u00f8lle","lat":52.001,"lon":5,"dist":111.2,"primary":true,"type":"city(90)","dim":"10000","globe":"earth"},
      {"pageid":32,"ns":0,"title":"Sluice","lat":52,"lon":5.002,"dist":136.9,"primary":true,"type":null,"dim":250},
      {"pageid":33,"ns":0,"title":"Crater","lat":52,"lon":5,"dist":0,"primary":true,"globe":"moon"}],
      "searchinfo":{"totalhits":3}}}
      """#)
    let listing = try await replay.source.listing(around: probe)
    #expect(
      listing.records.map { "\($0.pageID ?? 0) \($0.title) \($0.coordinate) \($0.type ?? "-") \($0.dim ?? 0)" } == [
        "31 Mølle 52.001, 5 city 10000", "32 Sluice 52, 5.002 - 250",
      ])
    #expect(listing.skippedCount == 1)
    let asked = replay.wiki.calls[0].parameters
    #expect(
      asked["gscoord"] == "52|5" && asked["gsradius"] == "1000" && asked["gslimit"] == "500"
        && asked["formatversion"] == "2")
  }

  /// The total counts deleted pages, which the rows leave out. The rows have redirect pages, which it leaves out.
  @Test(arguments: [
    (499, 0, 501, false), (300, 0, 900, false), (300, 0, 500, true), (500, 0, 500, true), (300, 3, 297, true),
    (499, 3, 499, false), (489, 489, 0, false), (1, 1, 0, true),
  ])
  func onlyTheTotalProvesACircle(rowCount: Int, redirectCount: Int, total: Int, isWhole: Bool) async throws {
    let hits = (1...rowCount).dropFirst(redirectCount).map { #"{"pageid":\#($0)}"# }
    let search = #""search":[\#(hits.joined(separator: ","))],"searchinfo":{"totalhits":\#(total)}"#
    let rows = (1...rowCount).map { #"{"pageid":\#($0),"title":"P\#($0)","lat":\#(52 + Double($0) / 1e6),"lon":5}"# }
    let replay = try Replay(#"{"query":{"geosearch":[\#(rows.joined(separator: ","))],\#(search)}}"#)
    guard case .complete(let radius) = try await replay.source.listing(around: probe).proof else {
      throw PlacesError(.conflict, "no proof")
    }
    #expect(isWhole ? (997...1000).contains(radius) : abs(radius + 2 - Double(rowCount) * 0.1112) < 0.1)
  }

  @Test(arguments: [("cdincludes", false), ("cdincludes, gssort", true)])
  func onlyAWarningAboutTheSortShowsTheDatabaseBackend(parameters: String, isDatabase: Bool) throws {
    let warning = #"{"code":"unrecognizedparams","text":"Unrecognized parameters: \#(parameters)."}"#
    let answer = try ActionAPI.answer(in: Data(#"{"warnings":[\#(warning)],"query":{"geosearch":[]}}"#.utf8))
    #expect(answer.backendOnTrial == (isDatabase ? .database : .searchEngine))
  }

  @Test func detailsOverAContinuation() async throws {
    let replay = try Replay(
      #"""
      {"continue":{"picontinue":31,"continue":"||info|description"},"query":{"pages":[
      {"pageid":31,"ns":0,"title":"Mill","length":812,"description":"Windmill","langlinkscount":4,
       "pageprops":{"wikibase_item":"Q55"},"cirrusdoc":[{"index":"fen","source":{"incoming_links":17,"popularity_score":2.5e-7}}]},
      {"pageid":32,"ns":0,"title":"Old name","redirect":true},{"pageid":33,"missing":true},
      {"pageid":34,"ns":0,"title":"Unindexed","pageprops":[],"cirrusdoc":[]}]}}
      """#,
      #"""
      {"batchcomplete":true,"query":{"pages":[{"pageid":31,"ns":0,"title":"Mill","pageimage":"Mill.jpg",
       "thumbnail":{"source":"https://media.invalid/250px-Mill.jpg","width":250,"height":100}}]}}
      """#)
    let records = try await replay.records(Array(31...34), over: (31...34).map(Replay.stub))
    let mill = try #require(records[0])
    #expect(records[1] == nil && records[2] == nil && records[3]?.title == "Unindexed" && records[3]?.links == nil)
    #expect(mill.title == "Mill" && mill.length == 812 && mill.description == "Windmill" && mill.languages == 4)
    #expect(mill.links == 17 && mill.popularity == 2.5e-7 && mill.wikidata == 55)
    #expect(mill.image == "Mill.jpg" && mill.thumbnail == "https://media.invalid/250px-Mill.jpg")
    let resent = replay.wiki.calls[1].parameters
    #expect(
      resent["picontinue"] == "31" && resent["continue"] == "||info|description" && resent["pageids"] == "31|32|33|34")
  }

  @Test func moduleThatTheWikiLacksErasesNothing() async throws {
    let replay = try Replay(
      #"""
      {"warnings":[{"code":"unrecognizedvalues","text":"Unknown.","data":{"parameter":"prop","values":["description"]},"module":"query"}],
      "query":{"pages":[{"pageid":31,"ns":0,"title":"Mill"}]}}
      """#)
    var known = Replay.stub(31)
    known.description = "Known"
    let record = try #require(try await replay.records([31], over: [known])[0])
    #expect(record.description == "Known" && record.title == "Mill")
  }

  @Test func introductionsAndCredits() async throws {
    let texts = try Replay(
      #"{"query":{"pages":[{"pageid":31,"title":"Mill","extract":"It turns.\n"},{"pageid":32,"title":"Bare"}]}}"#)
    #expect(try await texts.source.introductions(of: [31, 32]) == [31: "It turns."])
    let files = try Replay(
      #"""
      {"query":{"pages":[{"ns":6,"title":"Fil:Old mill.jpg","missing":true,"imageinfo":[{"descriptionurl":"//media.invalid/Old_mill",
      "extmetadata":{"Artist":{"value":"<bdi>A &amp; B</bdi>","source":"page"},"LicenseShortName":{"value":"CC0"}}}]}]}}
      """#)
    let credit = try await files.source.credits(ofFiles: ["Old_mill.jpg"])["Old_mill.jpg"]
    #expect(
      credit?.author == "A & B" && credit?.licence == "CC0"
        && credit?.filePage?.absoluteString == "https://media.invalid/Old_mill")
  }

  @Test(arguments: [
    (#"{"errors":[{"code":"invalid-coord","text":"No.","module":"query+geosearch"}]}"#, "invalid-coord: No.", 1),
    (#"{"error":{"code":"toobig","info":"Too big."}}"#, "toobig: Too big.", 1),
    (#"{"errors":[{"code":"maxlag","text":"Lagging.","data":{"lag":7}}]}"#, "maxlag", 12),
    (#"{"batchcomplete":true,"warnings":{"query":{"warnings":"Unknown list."}}}"#, "needs the GeoData extension", 1),
  ])
  func errorsInEitherForm(body: String, cause: String, attempts: Int) async throws {
    let replay = try Replay(body)
    let error = await #expect(throws: PlacesError.self) { try await replay.source.listing(around: probe) }
    #expect(error?.description.contains(cause) == true && replay.wiki.calls.count == attempts)
  }
}
