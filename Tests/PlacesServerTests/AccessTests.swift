import PlacesDB
import PlacesServer
import PlacesTestSupport
import Testing

struct AccessTests {
  private static let secret = Coordinate(52.312345, 4.812345)
  private static let save = "/map/saved?wiki=en&page_id=2"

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

  @Test(arguments: [false, true]) func onlyTheOwnerSeesWhatIsSaved(isPublic: Bool) throws {
    let served = try served { $0.isPublic = isPublic }
    let shown = "/v1/show?wiki=en&page_id=1"
    #expect(try served.json(shown).articles[0].saved == (isPublic ? .null : .flag(true)))
    for target in [shown, Served.near + "&limit=all"] {
      for format in ["table", "geojson", "gpx", "kml", "csv", "html"] {
        let text = try served.client.get("\(target)&format=\(format)").text
        #expect(text.contains(/(?i)★ saved|  saved  |saved:? +2|"saved": true|,true,/) == !isPublic, "\(format)")
      }
    }
  }

  @Test func onlyItsOwnPageChangesAnything() throws {
    let served = try served { $0.otherOrigins = ["https://friend.invalid"] }
    let token = try #require(try served.json("/map/settings").token.string)
    let refused = [
      [:], ["X-Placesdb-Token": "guess"], ["X-Placesdb-Token": token, "Origin": "https://friend.invalid"],
      ["X-Placesdb-Token": token, "Origin": "http://127.0.0.1:1"],
      ["X-Placesdb-Token": token, "Sec-Fetch-Site": "same-site"],
    ]
    for headers in refused { #expect(try served.client.send("PUT", Self.save, headers: headers).status == 403) }
    #expect(try served.client.get("/map/settings", headers: ["Origin": "https://friend.invalid"]).json.token == .null)
    #expect(try served.client.get(Self.save).status == 405 && served.database.savedArticles().count == 1)

    let own = ["X-Placesdb-Token": token, "Origin": "http://127.0.0.1:\(served.client.port)"]
    #expect(try served.client.send("PUT", Self.save, headers: own).json.articles.elements.count == 2)
    #expect(try served.client.change("DELETE", Self.save).status == 200 && served.database.savedArticles().count == 1)
    #expect(try served.client.change("POST", "/map/fetch?bbox=4,52,4.1,52.1").status == 403)
  }

  enum Stranger: CaseIterable { case publicServer, throughProxy, anyOrigin }

  @Test(arguments: Stranger.allCases) func strangersLearnNothingOfTheUser(stranger: Stranger) throws {
    let served = try served {
      $0.isPublic = stranger == .publicServer
      $0.otherOrigins = ["*"]
    }
    let headers =
      switch stranger {
      case .publicServer: ["Host": "places.invalid"]
      case .throughProxy: ["X-Forwarded-For": "127.0.0.1, 192.0.2.7"]
      case .anyOrigin: ["Origin": "https://other.invalid"]
      }
    let statuses = [
      "/v1/locations": 403, "/v1/saved": 403, Served.near + "&saved=1": 403, "/map/screen?bbox=4,52,5,53&saved=1": 403,
      "/map/ground?z=0&x=0&y=0&saved=1": 403, "/v1/near": 400, "/v1/near?place=Hideout": 404,
      "/v1/search?q=a&near=Hideout": 404, "/v1/along?via=Hideout&via=52,4": 404, "/v1/info": 200,
      "/v1/info?format=table": 200, "/map/settings": 200, "/map/find?q=": 200, "/map/find?q=Hide": 200,
      Served.near: 200,
    ]
    for (target, status) in statuses {
      let reply = try served.client.get(target, headers: headers)
      #expect(reply.status == status, "\(target)")
      #expect(!reply.text.contains("312345") && !reply.text.contains(served.scratch.folder.path), "\(target)")
    }
    #expect(try served.client.get("/v1/info", headers: headers).json.saved == .null)
    #expect(try served.client.get("/map/settings", headers: headers).json.token == .null)
    let token = try served.json("/map/settings").token.string ?? ""
    #expect(
      try served.client.send("PUT", Self.save, headers: headers.merging(["X-Placesdb-Token": token]) { $1 }).status
        == 403)
  }

  @Test func theOwnerSeesWhatStrangersDoNot() throws {
    let served = try served()
    for target in ["/v1/locations", "/v1/near", "/v1/near?place=Hideout", "/v1/info", "/map/find?q=hide"] {
      #expect(
        try served.client.get(target, headers: ["X-Forwarded-For": "127.0.0.1"]).text.contains("312345"), "\(target)")
    }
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
    let along = try served.client.send("OPTIONS", "/v1/along", headers: origin)
    #expect(
      along.status == 204
        && (along.headers["access-control-allow-methods"]?.contains("POST") == true) == (header != nil))
    let saving = try served.client.send("OPTIONS", "/map/saved", headers: origin).headers
    #expect(saving["access-control-allow-methods"]?.contains("PUT") != true)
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
