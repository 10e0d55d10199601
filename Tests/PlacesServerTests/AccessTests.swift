import Foundation
import PlacesDB
import PlacesServer
import PlacesTestSupport
import Testing

struct AccessTests {
  private static let secret = Coordinate(52.312345, 4.812345)
  private static let save = "/map/saved?wiki=en&page_id=2"
  private static let extracts = "/w/api.php?action=query&format=json&prop=extracts&exintro=1&explaintext=1&pageids=1"

  private func served(configure: (inout Server.Configuration) -> Void = { _ in }) throws -> Served {
    let served = try Served(configure: configure)
    try served.database.addLocation(Location(name: "Hideout", coordinate: Self.secret))
    try served.database.cover([.circle(around: Self.secret, radius: Distance(kilometers: 12))])
    try served.database.save(#require(try served.database.article(pageID: 1)))
    return served
  }

  @Test(arguments: [
    ("localhost:9", 200), ("127.0.0.1", 200), ("[::1]:80", 200), ("LOCALHOST", 200), ("places.localhost", 200),
    ("other.invalid", 403), ("127.0.0.1.other.invalid", 403), ("localhost.other.invalid:80", 403),
    ("notlocalhost", 403),
  ])
  func loopbackAnswersOnlyToItsOwnNames(host: String, status: Int) throws {
    let served = try Served()
    for path in ["/", Served.near, "/w/api.php?action=query"] {
      #expect(try served.client.get(path, headers: ["Host": host]).status == status)
    }
  }

  @Test(arguments: [false, true]) func onlyTheOwnerSeesWhatIsSaved(isOwner: Bool) throws {
    let served = try served()
    let client = isOwner ? served.client : served.stranger
    let shown = "/v1/show?wiki=en&page_id=1"
    #expect(try client.get(shown).json.articles[0].saved == (isOwner ? .flag(true) : .null))
    for target in [shown, Served.near + "&limit=all"] {
      for format in ["table", "geojson", "gpx", "kml", "csv", "html"] {
        let text = try client.get("\(target)&format=\(format)").text
        #expect(text.contains(/(?i)★ saved|  saved  |saved:? +2|"saved": true|,true,/) == isOwner, "\(format)")
      }
    }
  }

  @Test func theTokenAloneAllowsAChange() throws {
    let served = try served()
    let token = try #require(served.server.token?.text)
    #expect(try served.client.get(Self.save).status == 405 && served.database.savedArticles().count == 1)
    let proofs = [
      ["Authorization": "Bearer " + token], ["Authorization": "bearer  " + token],
      ["X-Placesdb-Token": token, "Authorization": "Basic YTpi", "X-Forwarded-For": "192.0.2.7"],
    ]
    for headers in proofs {
      #expect(try served.stranger.send("PUT", Self.save, headers: headers).json.articles.elements.count == 2)
      #expect(try served.stranger.send("DELETE", Self.save, headers: headers).json.articles.elements.count == 1)
    }
    #expect(try served.client.send("POST", "/map/fetch?bbox=4,52,4.1,52.1").status == 403)
  }

  enum Stranger: CaseIterable {
    case withoutHeaders, posingAsThePage, posingAsAnAllowedOrigin
    case withAnotherToken, withHalfTheToken, withAnEmptyToken, withTheTokenOnAPublicServer
  }

  @Test(arguments: Stranger.allCases) func strangersLearnNothingOfTheUser(stranger: Stranger) throws {
    let token = OwnerToken()
    let served = try served {
      $0.token = { token }
      $0.isPublic = stranger == .withTheTokenOnAPublicServer
      $0.otherOrigins = ["https://friend.invalid"]
    }
    let headers: [String: String] =
      switch stranger {
      case .withoutHeaders: [:]
      case .posingAsThePage: ["Sec-Fetch-Site": "same-origin", "Origin": "http://127.0.0.1:\(served.client.port)"]
      case .posingAsAnAllowedOrigin: ["Origin": "https://friend.invalid"]
      case .withAnotherToken: ["Authorization": "Bearer " + OwnerToken().text]
      case .withHalfTheToken: ["Authorization": "Bearer " + token.text.prefix(16)]
      case .withAnEmptyToken: ["X-Placesdb-Token": ""]
      case .withTheTokenOnAPublicServer: ["Host": "places.invalid", "Authorization": "Bearer " + token.text]
      }
    let statuses = [
      "/v1/locations": 403, "/v1/saved": 403, Served.near + "&saved=1": 403, "/map/screen?bbox=4,52,5,53&saved=1": 403,
      "/map/ground?z=0&x=0&y=0&saved=1": 403, "/v1/near": 400, "/v1/near?place=Hideout": 404,
      "/v1/near?place=Hideuot": 404, "/v1/search?q=a&near=Hideout": 404, "/v1/along?via=Hideout&via=52,4": 404,
      "/v1/info": 200, "/v1/info?format=table": 200, "/map/settings": 200, "/map/status": 200, "/map/find?q=": 200,
      "/map/find?q=Hide": 200, Served.near: 200,
    ]
    for (target, status) in statuses {
      let reply = try served.stranger.get(target, headers: headers)
      #expect(reply.status == status, "\(target)")
      #expect(!reply.text.contains("312345") && !reply.text.contains(served.scratch.folder.path), "\(target)")
      #expect(target.contains("Hideout") || !reply.text.contains("Hideout"), "\(target)")
    }
    #expect(try served.stranger.get("/v1/info", headers: headers).json.saved == .null)
    #expect(try served.stranger.get("/map/settings", headers: headers).json.is_owner == .flag(false))
    for (method, target) in [("PUT", Self.save), ("DELETE", "/map/saved?wiki=en&page_id=1")] {
      #expect(try served.stranger.send(method, target, headers: headers).status == 403)
    }
    #expect(try served.database.savedArticles().map(\.pageID) == [1])
  }

  @Test(arguments: [false, true]) func strangersGetNothingThatIsStoredOnlyForAList(isAreaRemoved: Bool) throws {
    var tower = ArticleRecord(pageID: 1, title: "Secret Tower", coordinate: Served.home)
    tower.description = "Museum"
    tower.thumbnail = "https://pictures.invalid/tower.png"
    let served = try Served([tower])
    let article = try #require(try served.database.article(pageID: 1))
    try served.database.save(article)
    try served.database.write { writer in
      let picture = Picture(data: FakeWiki.picture, mediaType: "image/png")
      try writer.store(picture: picture, from: tower.thumbnail ?? "", at: .distantPast)
      try writer.store(introduction: "Its story", pageID: 1, in: article.storedWiki, at: .distantPast)
      for part: SavedTraces.Part in isAreaRemoved ? [.text, .picture, .article] : [.text, .picture] {
        try writer.mark(part, ofPages: [1], in: article.storedWiki, asForSaved: true)
      }
    }
    let screen = "/map/screen?bbox=4,52,5,53"
    var secrets = [
      "Its story": ["/v1/show?page_id=1", Served.near + "&with-text=1", "/map/card?page_id=1", Self.extracts],
      "PNG": ["/v1/picture?page_id=1"], #""has_picture":true"#: [screen],
    ]
    if isAreaRemoved {
      secrets["Secret Tower"] = [
        Served.near, Served.near + "&sort=here", Served.near + "&kind=museum", screen, screen + "&sights=1",
        "/v1/view?bbox=4,52,5,53&pins=1", "/v1/search?q=secret", "/v1/search?q=sec&prefix=1",
        "/map/find?q=secret+towre",
        "/v1/near?place=secret+tower", "/v1/show?page_id=1", "/w/api.php?action=opensearch&search=sec", Self.extracts,
        "/w/api.php?action=query&format=json&list=geosearch&gscoord=\(Served.home.latitude)%7C\(Served.home.longitude)",
      ]
    }
    for (secret, targets) in secrets {
      for target in targets {
        let answers = try [served.client, served.stranger].map { try $0.get(target).text.replacing(" ", with: "") }
        #expect(answers.map { $0.contains(secret.replacing(" ", with: "")) } == [true, false], "\(target)")
      }
    }
    let byTitle = try served.stranger.get("/w/api.php?action=query&format=json&titles=Secret_Tower")
    #expect(byTitle.text.contains("missing") == isAreaRemoved)
  }

  @Test func theOwnerSeesWhatStrangersDoNotAndNoCacheKeepsIt() throws {
    let served = try served()
    for target in ["/v1/locations", "/v1/near", "/v1/near?place=Hideout", "/v1/info", "/map/find?q=hide"] {
      let reply = try served.client.get(target)
      #expect(reply.text.contains("312345") && reply.headers["cache-control"] == "no-store", "\(target)")
    }
  }

  @Test func noRouteHandsOutTheTokenEvenToTheOwner() throws {
    let served = try served()
    let token = try #require(served.server.token?.text)
    let documents = ["/openapi.json", "/map/openapi.json"]
    let paths = try ["/"] + documents + documents.flatMap { try served.json($0).paths.members.keys }
    #expect(paths.contains("/map/settings") && paths.contains("/v1/info"))
    for path in paths {
      let reply = try served.client.get(path)
      #expect(!(reply.text + reply.headers.values.joined()).contains(token), "\(path)")
    }
  }

  @Test(arguments: [
    ([], ["Referer": "https://friend.invalid/"], false), (["*"], [:], true),
    (["https://friend.invalid"], ["Referer": "https://friend.invalid/"], true),
    (["https://friend.invalid"], ["Origin": "https://friend.invalid"], true),
    (["https://friend.invalid"], ["Referer": "https://friend.invalid.other.invalid/"], false),
    (["https://friend.invalid"], [:], false),
  ])
  func onlyAllowedOriginsMayShowAPicture(allowed: [String], headers: [String: String], isShown: Bool) throws {
    var record = ArticleRecord(pageID: 1, title: "Tower", coordinate: Served.home)
    record.thumbnail = "https://pictures.invalid/tower.png"
    let served = try Served([record]) { $0.otherOrigins = allowed }
    let picture = Picture(data: FakeWiki.picture, mediaType: "image/png")
    try served.database.write { try $0.store(picture: picture, from: record.thumbnail ?? "", at: .distantPast) }
    let reply = try served.stranger.get("/v1/picture?page_id=1", headers: headers)
    #expect(reply.body == Array(FakeWiki.picture))
    #expect(reply.headers["cross-origin-resource-policy"] == (isShown ? "cross-origin" : "same-origin"))
  }

  @Test(arguments: [
    ([], nil), (["*"], "*"), (["https://friend.invalid"], "https://friend.invalid"), (["https://other.invalid"], nil),
  ])
  func otherOriginsReadOnlyWhenAllowed(allowed: [String], header: String?) throws {
    let served = try Served { $0.otherOrigins = allowed }
    let origin = ["Origin": "https://friend.invalid"]
    for target in [Served.near, "/v1/near?lat=99", "/w/api.php?action=query&origin=*"] {
      #expect(try served.client.get(target, headers: origin).headers["access-control-allow-origin"] == header)
    }
    let along = try served.stranger.send("OPTIONS", "/v1/along", headers: origin)
    #expect(
      along.status == 204
        && (along.headers["access-control-allow-methods"]?.contains("POST") == true) == (header != nil))
    #expect((along.headers["access-control-allow-headers"]?.contains("Authorization") == true) == (header != nil))
  }

  @Test func everyAnswerHasAPolicyThatRunsNoForeignScript() throws {
    let served = try Served()
    for target in ["/", "/nothing", Served.near + "&format=html", "/icon.svg"] {
      let headers = try served.client.get(target).headers
      let policy = try #require(headers["content-security-policy"])
      #expect(policy.hasPrefix("default-src 'none'") && headers["x-content-type-options"] == "nosniff")
      #expect(target == "/" ? !policy.contains("unsafe") && !policy.contains("http") : !policy.contains("script-src"))
    }
  }
}
