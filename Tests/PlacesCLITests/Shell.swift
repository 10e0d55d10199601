import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// A user's shell: the real executable, a database of its own, and a wiki and a feed over real HTTP on loopback.
struct Shell {
  static let home = Coordinate(52.35, 4.83)

  let scratch = Scratch()
  let homeFolder = Scratch()
  let wiki: FakeWiki
  let server: LoopbackServer
  var environment: [String: String]
  var executable = ChildProcess.placesdb

  init(articleCount: Int = 60) throws {
    wiki = FakeWiki([])
    server = try LoopbackServer(wiki)
    let pages = Synthetic.articles(articleCount, around: Self.home, within: 9000).map { [server] page in
      var page = page
      page.thumbnail = "\(server.address)/\(page.pageID ?? 0).png"
      page.image = "Picture.png"
      return page
    }
    wiki.change { state in
      state.pages = pages
      state.fault = {
        $0.url.path == "/feed" ? .init(#"{"locations": [{"name": "Home", "lat": 52.35, "long": 4.83}]}"#) : nil
      }
    }
    environment = [
      "PLACESDB": scratch["places.db"].path, "PLACESDB_API": server.api, "PLACESDB_FEED": server.address + "/feed",
      "PLACESDB_DUMPS": server.address + "/no-dumps", "HOME": homeFolder.folder.path,
    ]
  }

  /// Words are parted by spaces. One that starts with `@` is a file in the scratch folder.
  func start(_ line: String, input: String = "") throws -> ChildProcess {
    let words = line.split(separator: " ").map { $0.first == "@" ? scratch[String($0.dropFirst())].path : String($0) }
    var environment = environment
    // The release does not run on every SQLite that this build is tested on.
    if executable != ChildProcess.placesdb { environment["LD_LIBRARY_PATH"] = "" }
    return try ChildProcess([executable] + words, environment: environment, input: input)
  }

  @discardableResult
  func run(_ line: String, input: String = "", status: Int32 = 0, sourceLocation: SourceLocation = #_sourceLocation)
    throws
    -> ChildProcess.Outcome
  {
    let outcome = try start(line, input: input).wait()
    #expect(outcome.status == status, "\(line): \(outcome.errors)", sourceLocation: sourceLocation)
    return outcome
  }

  /// A script in which `placesdb` is on the path and the scratch folder is the current one.
  func script(_ text: String, in interpreter: String = "bash") throws -> ChildProcess.Outcome {
    var environment = environment
    environment["PATH"] = ChildProcess.buildFolder.path + ":" + (ProcessInfo.processInfo.environment["PATH"] ?? "")
    return try ChildProcess([interpreter, "-c", "cd '\(scratch.folder.path)'; " + text], environment: environment)
      .wait()
  }

  /// What a script prints. Other programs need the system's SQLite, whichever this build is tested on.
  @discardableResult
  func output(ofScript text: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> String {
    let outcome = try script("set -eo pipefail; unset LD_LIBRARY_PATH; " + text)
    #expect(outcome.status == 0, "\(text): \(outcome.errors)", sourceLocation: sourceLocation)
    return outcome.output
  }

  func answers(_ line: String, input: String = "") throws -> [JSONAnswer] {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    return try run(line + " --format json", input: input).output.split(separator: "\n").map {
      try decoder.decode(JSONAnswer.self, from: Data($0.utf8))
    }
  }

  func answer(_ line: String) throws -> JSONAnswer { try #require(answers(line).first) }
}

struct JSONAnswer: Decodable, Equatable {
  struct Origin: Decodable, Equatable {
    let name: String?
    let lat: Double
    let lon: Double
  }

  struct Hit: Decodable, Equatable {
    let wiki: String
    let pageId: Int?
    let title: String
    let lat: Double
    let lon: Double
    let distanceM: Double?
    let alongM: Double?
    let count: Int?
  }

  let origin: Origin?
  let radiusM: Double?
  let coverage: String
  let articles: [Hit]

  var ids: [Int?] { articles.map(\.pageId) }
}

extension ChildProcess.Outcome {
  var json: JSONValue { JSONValue(parsing: output) }
}
