import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

struct ExtrasTests {
  /// Article 1 is the best.
  private func rig(pictures: [String], api: String = "https://wiki.invalid/w/api.php") throws -> Rig {
    let pages = pictures.enumerated().map { index, address in
      var page = ArticleRecord(pageID: index + 1, title: "Place \(index + 1)", coordinate: Rig.home)
      page.thumbnail = address
      page.image = "Picture_\(index).png"
      return page
    }
    return try Rig(pages, api: api)
  }

  private func downloads(_ rig: Rig) -> [String] {
    rig.wiki.calls.filter(\.parameters.isEmpty).map(\.url.absoluteString)
  }

  @Test func extrasAreAddedBestFirstAndOnce() async throws {
    let addresses = (0..<45).map { "https://media.invalid/\($0 / 2).png" }
    let rig = try rig(pictures: addresses)
    try await rig.ingest()
    try await rig.ingest {
      $0.introductions = 4
      $0.pictures = 4
    }
    #expect(
      try downloads(rig) == [addresses[0], addresses[2]] && rig.places.summary().wikis[0].withIntroduction == 4)
    try await rig.ingest {
      $0.introductions = .max
      $0.pictures = .max
    }
    #expect(try downloads(rig).count == 23 && rig.places.summary().wikis[0].withPicture == 45)
    #expect(try await rig.ingest(.stored()).requestCount == 0)

    let article = try rig.places.article(titled: "Place 1")
    #expect(try rig.places.introduction(of: article) == "Place 1 is invented.\nSo is this paragraph.")
    let page = URL(string: "https://en.wikipedia.org/wiki/File:Picture_0.png")
    #expect(
      try rig.places.picture(of: article)
        == Picture(
          data: FakeWiki.picture, mediaType: "image/png", author: "Invented & Co", licence: "CC0", filePage: page))
  }

  @Test func failedPictureFailsNothingElse() async throws {
    let rig = try rig(pictures: ["gone", "page", "busy", "good"].map { "https://media.invalid/\($0).png" })
    let answers = [
      "/gone.png": HTTPResponse("", status: 404), "/page.png": HTTPResponse("<svg/>"),
      "/busy.png": HTTPResponse("", status: 500),
    ]
    rig.wiki.change { $0.fault = { answers[$0.url.path] } }
    let summary = try await rig.ingest { $0.pictures = .max }
    #expect(try summary.pictureCount == 1 && summary.shortfalls.count == 1 && rig.coverage() == .full)
    rig.wiki.change {
      $0.fault = { _ in nil }
      $0.calls = []
    }
    try await rig.ingest()
    #expect(downloads(rig) == ["https://media.invalid/busy.png"])
  }

  @Test func wikimediasPicturesComeOnlyFromWikimedia() async throws {
    let allowed = ["https://upload.wikimedia.org/good.png", "https://upload.wikimedia.org/moved.png"]
    let rig = try rig(
      pictures: allowed + ["file:///a.png", "ftp://upload.wikimedia.org/a.png", "https://wikimedia.org.invalid/a.png"],
      api: PolitenessTests.wikimedia)
    let detour = HTTPResponse("", status: 302, headers: ["Location": "https://media.invalid/a.png"])
    rig.wiki.change { $0.fault = { $0.url.path == "/moved.png" ? detour : nil } }
    #expect(try await rig.ingest { $0.pictures = .max }.pictureCount == 1)
    #expect(downloads(rig) == allowed)
  }

  @Test func barredPicturesAreTriedAgainAndTheLimitCanBeLowered() async throws {
    let rig = try rig(pictures: (0..<9).map { "https://media.invalid/\($0).png" })
    rig.wiki.change { $0.fault = { $0.parameters.isEmpty ? HTTPResponse("", status: 403) : nil } }
    #expect(try await !rig.ingest { $0.pictures = .max }.shortfalls.isEmpty)
    let history = HTTPResponse(#"{"continue":{"iistart":"2020-01-01T00:00:00Z"},"query":{"pages":[]}}"#)
    rig.wiki.change { $0.fault = { $0.modules == ["imageinfo"] ? history : nil } }
    #expect(try await rig.ingest { $0.pictures = 1 }.pictureCount == 1)
  }

  @Test func pictureHasTheWikisRedirectUntilItIsAskedFor() async throws {
    let rig = try rig(pictures: ["https://media.invalid/a.png"])
    func address() throws -> String? { try rig.places.article(titled: "Place 1").thumbnailURL?.absoluteString }
    try await rig.ingest()
    #expect(try address() == "https://en.wikipedia.org/wiki/Special:Redirect/file/Picture_0.png?width=250")
    try await rig.ingest { $0.pictures = 1 }
    #expect(try address() == "https://media.invalid/a.png" && rig.askedTwice.isEmpty)
  }

  @Test func pictureFollowsItsAddressAndGoesWithItsLastArticle() async throws {
    let rig = try rig(pictures: ["a", "b"].map { "https://old.invalid/\($0).png" })
    try await rig.ingest { $0.pictures = .max }
    rig.wiki.change { state in
      state.pages[0].thumbnail = "https://new.invalid/a.png"
      state.pages[1].thumbnail = "https://new.invalid/other.png"
      state.pages[1].image = "Other.png"
      state.calls = []
    }
    try await rig.ingest { $0.refreshes = true }
    let kept = try rig.places.read { try $0.connection.rows("SELECT url FROM picture ORDER BY url") { $0.text(0) } }
    #expect(kept == ["https://new.invalid/a.png", "https://new.invalid/other.png"])
    #expect(try downloads(rig) == ["https://new.invalid/other.png"] && rig.places.summary().wikis[0].withPicture == 2)
  }

  @Test func creditIsWordedAsCommonsShowsIt() async throws {
    let rig = try rig(pictures: ["a", "b"].map { "https://media.invalid/\($0).png" })
    let credits = HTTPResponse(
      #"""
      {"query":{"pages":[{"title":"File:Picture 0.png","imageinfo":[{"extmetadata":{
        "Artist":{"value":"Unknown author<span style=\"display: none;\">Unknown <span>author</span> too</span>"},
        "LicenseUrl":{"value":"https://terms.invalid/by"}}}]},
      {"title":"File:Picture 1.png","imageinfo":[{"extmetadata":{"Artist":{"value":"User:A"},
        "Attribution":{"value":"Photo: <b>A</b>"},"LicenseUrl":{"value":"javascript:alert(1)"}}}]}]}}
      """#)
    rig.wiki.change { $0.fault = { $0.modules == ["imageinfo"] ? credits : nil } }
    try await rig.ingest { $0.pictures = .max }
    try rig.places.writePack(to: rig.scratch["pack.db"])
    let pack = try PlacesDatabase(contentsOf: rig.scratch["pack.db"])
    let pictures = try ["Place 1", "Place 2"].map { try pack.picture(of: pack.article(titled: $0)) }
    #expect(pictures.map(\.?.author) == ["Unknown author", "Photo: A"])
    #expect(pictures.map(\.?.licenceURL?.absoluteString) == ["https://terms.invalid/by", nil])
  }

  @Test func slowExtrasAreAnnounced() async throws {
    var rig = try rig(pictures: (0..<45).map { "https://media.invalid/\($0).png" })
    try await rig.ingest()
    rig.configuration.requestsPerMinute = 0.04
    try await rig.ingest { $0.introductions = .max }
    #expect(rig.notices(containing: "1.3 hours") == 1)
  }
}
