import PlacesDB
import PlacesIngest
import PlacesParsing
import PlacesTestSupport
import Testing

/// Wikipedias that go by several codes, or are written in several scripts.
struct LanguageCodeTests {
  private func rig(servedBy host: String) throws -> Rig {
    var rig = try Rig([ArticleRecord(pageID: 1, title: "Oslo", coordinate: Rig.home)])
    rig.configuration.endpoints = [:]
    rig.wiki.change { state in
      state.server = "//" + host
      state.fault = { call in
        let target = call.url.absoluteString.replacing(call.url.host ?? "", with: host)
        return call.url.host == host ? nil : HTTPResponse("", status: 301, headers: ["Location": target])
      }
    }
    return rig
  }

  @Test(arguments: ["nb": "no", "yue": "zh-yue", "nan": "zh-min-nan", "lzh": "zh-classical", "be-x-old": "be-tarask"])
  func eitherCodeMeansTheSameWiki(code: String, hostCode: String) async throws {
    let rig = try rig(servedBy: hostCode + ".wikipedia.org")
    #expect(try await rig.ingest { $0.languages = [code] }.requestCount == 2)
    #expect(try await rig.ingest { $0.languages = [hostCode] }.requestCount == 0)
    #expect(try rig.places.wikis().map(\.name) == [code] && rig.notices(containing: "stored under") == 0)
    #expect(try rig.places.article(titled: "Oslo", languages: [hostCode]).pageID == 1)
    #expect(try rig.places.article(at: Place(parsing: "https://\(code).wikipedia.org/wiki/Oslo")).pageID == 1)
  }

  @Test func redirectToAnotherWikipediaIsFollowedOnce() async throws {
    let rig = try rig(servedBy: "da.wikipedia.org")
    #expect(try await rig.ingest { $0.languages = ["dk"] }.requestCount == 3)
    #expect(try rig.stored.count == 1 && rig.notices(containing: "is da.wikipedia.org") == 1)
    let elsewhere = try self.rig(servedBy: "incubator.wikimedia.org")
    #expect(try await elsewhere.ingest { $0.languages = ["xx"] }.shortfalls.first?.cause.code == .refused)
  }

  @Test(arguments: ["zh.wikipedia.org/zh-cn", "zh.m.wikipedia.org/zh", "sr.wikipedia.org/sr-el"])
  func linkInAnotherScriptIsLookedUpWithItsTitleConverted(start: String) async throws {
    let rig = try rig(servedBy: start.prefix(2) + ".wikipedia.org")
    let ingester = try Ingester(database: rig.places, configuration: rig.configuration)
    #expect(try await ingester.locate(Place(parsing: "https://\(start)/Oslo")).coordinate == Rig.home)
    #expect(rig.wiki.calls.map { $0.parameters["converttitles"] } == ["1"])
  }
}
