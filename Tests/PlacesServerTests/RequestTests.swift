import Foundation
import PlacesDB
import PlacesServer
import PlacesTestSupport
import Testing

struct RequestTests {
  @Test(arguments: [
    ("/v1/near?lat=52", 400, "longitude is missing"), ("/v1/near?lat=151&lon=-33", 400, "swapped"),
    ("/v1/near?lat=1&lon=2&place=A", 400, "together"), ("/v1/near", 400, "Give place"),
    (Served.near + "&raduis=2km", 400, "did you mean radius?"),
    (Served.near + "&radius=10", 400, "radius: '10' has no unit"),
    (Served.near + "&limit=", 400, "limit: "), (Served.near + "&sights=maybe", 400, "sights: "),
    (Served.near + "&saved=", 400, "saved: "),
    (Served.near + "&format=xls", 400, "format: "), (Served.near + "&feed=places.csv", 400, "no parameter 'feed'"),
    (Served.near + "&output=a.json", 400, "no parameter 'output'"),
    (Served.near + "&db=a.db", 400, "no parameter 'db'"),
    ("/v1/view", 400, "bbox: it is missing"), ("/v1/view?bbox=1,2,3", 400, "W,S,E,N"), ("/v1/search", 400, "q: "),
    ("/v1/search?q=K%F6ln", 400, "UTF-8"), ("/v1/show", 400, "title: "),
    ("/v1/show?wiki=en&page_id=999", 404, "no such article"),
    ("/v1/along", 400, "route is missing"), ("/v2/near", 404, "openapi.json"),
    ("/scripts/../../places.db", 404, "nothing is at"),
    ("/xx/w/api.php", 404, "no wiki named 'xx'"), ("/map/base?z=3&x=8&y=0", 400, "no tile"),
  ])
  func anErrorHasItsStatusAndCause(target: String, status: Int, cause: String) throws {
    let served = try Served()
    let reply = try served.client.get(target)
    #expect(reply.status == status && reply.headers["content-type"] == "application/json")
    #expect(
      reply.json.error.code.string != nil && reply.json.error.message.string?.contains(cause) == true, "\(reply.text)")
  }

  @Test func anUnclearNameHasCandidates() throws {
    let served = try Served(
      (1...2).map { ArticleRecord(pageID: $0, title: "Springfield", coordinate: Coordinate(Double($0) * 10, 0)) })
    let unclear = try served.client.get("/v1/near?place=Springfield")
    #expect(unclear.status == 409 && Set(unclear.json.error.candidates.elements.map(\.page_id.int)) == [1, 2])
    #expect(try served.json("/v1/show?title=Sprinfield").error.candidates[0].name.string == "Springfield")
  }

  @Test func noticesComeInAHeaderAsText() throws {
    let title = "Zürich \"Nord\""
    let served = try Served([ArticleRecord(pageID: 1, title: title, coordinate: Served.home)])
    let suggested = try #require(try served.client.get("/v1/search?q=Zurihc+Nord").headers["placesdb-notices"])
    #expect(suggested.allSatisfy(\.isASCII) && JSONValue(parsing: suggested)[0].candidates[0].string == title)
    let named = try served.client.get("/v1/near?place=" + "geo:0,0?q=1,2(A%0D%0AX-Extra: 1)".percentEncoded())
    #expect(named.headers["x-extra"] == nil && named.headers["placesdb-notices"]?.contains("coverage is none") == true)
  }

  @Test(arguments: [
    ("/v1/near?place=Springfield", "Springfield"), ("/v1/show?title=Springfield", "Springfield"),
    ("/v1/search?q=Sprnigfield", "Did you mean"), (Served.near + "&lang=xx", "no wiki 'xx'"),
    (Served.near, "coverage is none"), (Served.near + "&type=museum", "few types"),
    ("/v1/view?bbox=4,52,5,53&with-text=1", "no introductions"),
  ])
  func jsonHasTheNoticesOfTheHeader(target: String, expected: String) throws {
    var best = ArticleRecord(pageID: 1, title: "Springfield, Illinois", coordinate: Served.home)
    best.links = 90_000
    let served = try Served([best, ArticleRecord(pageID: 2, title: "Springfield, Ohio", coordinate: Coordinate(9, 9))])
    for format in ["json", "geojson"] {
      let reply = try served.client.get(target + "&format=" + format)
      let messages = reply.json.notices.strings("message")
      let inHeader = JSONValue(parsing: reply.headers["placesdb-notices"] ?? "").strings("message")
      #expect(messages.contains { $0.contains(expected) }, "\(reply.text)")
      #expect(messages.count == inHeader.count && zip(inHeader, messages).allSatisfy { $0.hasPrefix($1) })
    }
  }

  @Test func anAnswerWithNothingToSayHasNoNotices() throws {
    let served = try Served()
    try served.database.cover([.circle(around: Served.home, radius: Distance(kilometers: 20))])
    #expect(try served.json(Served.near).notices == .array([]))
  }

  @Test func flagsTakeTheUsualSpellings() throws {
    let served = try Served()
    let all = try served.client.get(Served.near).text
    let sights = try served.client.get(Served.near + "&sights").text
    #expect(all != sights)
    for on in ["1", "true", "True"] { #expect(try served.client.get(Served.near + "&sights=\(on)&").text == sights) }
    for off in ["0", "false"] { #expect(try served.client.get(Served.near + "&sights=" + off).text == all) }
  }

  @Test func methodsAreAnsweredAsHTTPHasIt() throws {
    let served = try Served()
    let wrong = try served.client.send("DELETE", Served.near)
    #expect(wrong.status == 405 && wrong.headers["allow"] == "GET, HEAD, POST, OPTIONS")
    let length = try served.client.get(Served.near).body.count
    #expect(try served.client.send("HEAD", Served.near).headers["content-length"] == String(length))
    let tag = try #require(try served.client.get("/").headers["etag"])
    #expect(try served.client.get("/", headers: ["If-None-Match": tag]).status == 304)
    #expect(try served.client.get(Served.near, headers: ["If-None-Match": tag]).status == 200)
  }

  @Test func everyFileOfThePageIsServedAsItIs() throws {
    let served = try Served()
    let folder = projectFolder.appending(path: "Sources/PlacesServer/Page")
    let paths = try FileManager.default.subpathsOfDirectory(atPath: folder.path).filter {
      $0.contains(/\.(html|css|js|svg|png)$/) && !$0.hasPrefix("service-worker")
    }
    #expect(paths.count > 20)
    for path in paths {
      let reply = try served.client.get(path == "index.html" ? "/" : "/" + path)
      #expect(try reply.body == [UInt8](Data(contentsOf: folder.appending(path: path))), "\(path)")
    }
  }

  @Test func withoutLeafletOnlyTheMapIsMissing() throws {
    let served = try Served { $0.leafletFolder = nil }
    #expect(try served.json("/").error.message.string?.contains("Leaflet") == true)
    #expect(try served.client.get(Served.near).status == 200)
  }

  @Test func openAPIDescribesEveryMemberOfAnArticle() throws {
    let served = try Served()
    let document = try served.json("/openapi.json")
    let described = Set(document.components.schemas.Article.properties.members.keys)
    for target in [
      Served.near, "/v1/view?bbox=4,52,5,53&pins=1", "/v1/along?via=52.3,4.8&via=52.4,4.9", "/v1/show?page_id=1",
    ] {
      let given = Set(try served.json(target).articles[0].members.keys)
      #expect(given.count > 20 && given.isSubset(of: described), "\(target)")
    }
    #expect(document.paths["/v1/near"].get.parameters.strings("name").contains("exclude-kind"))
    #expect(!document.paths.members.keys.contains { $0.hasPrefix("/map") })
  }
}
