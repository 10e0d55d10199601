import Foundation
import PlacesTestSupport
import Testing

/// Against a stand-in for Wikipedia that was written apart from this project, over a million real articles.
@Suite(.enabled(if: SharedData.isPresent && isInstalled("python3") && isInstalled("curl")), .serialized)
struct StandInTests {
  private final class StandIn {
    let process: ChildProcess
    let api: String
    var shell: Shell

    init(_ options: String) throws {
      let tool = SharedData.folder.appending(path: "tools/wiki-standin").path
      process = try ChildProcess(["python3", tool] + options.split(separator: " ").map(String.init))
      api = try process.firstLine()
      shell = try Shell()
      shell.environment["PLACESDB_API"] = api
      shell.environment["PLACESDB_FEED"] = SharedData.url("feeds/locations.json").path
    }

    deinit {
      process.send(SIGKILL)
      _ = try? process.wait()
    }

    func statistic(_ name: String) throws -> Int { try #require((get("/stats") as? [String: Any])?[name] as? Int) }

    /// Says whether the answer is `full`, and is the wiki's own list.
    func hasAll(around center: String, meters: Int, inOrder: Bool = true) throws -> Bool {
      let query = "lat=\(center.replacing(" ", with: "&lon="))&radius=\(meters)"
      let truth = try #require(try get("/truth?" + query) as? [[String: Any]]).map { $0["page_id"] as? Int }
      let answer = try shell.answer("near \(center) --radius \(meters)m --limit all")
      return answer.coverage == "full" && (inOrder ? answer.ids == truth : Set(answer.ids) == Set(truth))
    }

    private func get(_ path: String) throws -> Any {
      let text = try ChildProcess.output(of: ["curl", "-sS", api.replacing("/w/api.php", with: path)])
      return try JSONSerialization.jsonObject(with: Data(text.utf8))
    }
  }

  private static let feed = [
    "52.3547498 4.8339215", "19.0823998 72.8111468", "55.6713442 12.523785", "40.4380638 -3.7495758",
  ]

  @Test(arguments: [
    ("", 18), ("--faults all --every 3", 30), ("--deleted-every 4", 40), ("--most-cirrusdocs 60", 90), ("--plain", 95),
  ])
  func feedIsFetchedCompletely(options: String, maximumRequestCount: Int) throws {
    let wiki = try StandIn(options)
    try wiki.shell.run("ingest")
    #expect(try wiki.statistic("requests") <= maximumRequestCount && wiki.statistic("most_at_once") == 1)
    for center in Self.feed { #expect(try wiki.hasAll(around: center, meters: 12_000, inOrder: options != "--plain")) }
    guard options.isEmpty else { return }

    let before = try wiki.statistic("requests")
    try wiki.shell.run("ingest 51.5074 -0.1278 --radius 10km")
    #expect(try wiki.statistic("requests") - before <= 30 && wiki.hasAll(around: "51.5074 -0.1278", meters: 10_000))
  }
}
