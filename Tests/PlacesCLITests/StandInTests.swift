import Foundation
import PlacesTestSupport
import Testing

/// Against a stand-in for Wikipedia that was written apart from this project, over a million real articles.
@Suite(.enabled(if: SharedData.isPresent && isInstalled("python3") && isInstalled("curl")), .serialized)
struct StandInTests {
  @Test(arguments: ["", "--plain", "--faults all"]) func feedIsFetchedCompletely(options: String) throws {
    let tool = SharedData.folder.appending(path: "tools/wiki-standin").path
    let standIn = try ChildProcess(["python3", tool] + options.split(separator: " ").map(String.init))
    defer {
      standIn.send(SIGKILL)
      _ = try? standIn.wait()
    }
    var shell = try Shell()
    let api = try standIn.firstLine()
    shell.environment["PLACESDB_API"] = api
    shell.environment["PLACESDB_FEED"] = SharedData.url("feeds/locations.json").path
    func get(_ path: String) throws -> Any {
      let text = try ChildProcess.output(of: ["curl", "-sS", api.replacing("/w/api.php", with: path)])
      return try JSONSerialization.jsonObject(with: Data(text.utf8))
    }

    try shell.run("ingest --radius 10km")
    #expect(try shell.answers("near --limit all").map(\.articles.count) == [654, 266, 1325, 776])
    let statistics = try get("/stats") as? [String: Any]
    #expect(statistics?["requests"] as? Int ?? .max <= 120 && statistics?["most_at_once"] as? Int == 1)
    guard options != "--plain" else { return }
    try shell.run("ingest --radius 12km")
    let truth = try get("/truth?lat=52.35&lon=4.83&radius=10000&limit=50") as? [[String: Any]]
    let answer = try shell.answer("near 52.35 4.83 --radius 10km")
    #expect(answer.ids == truth?.map { $0["page_id"] as? Int } && answer.coverage == "full")
  }
}
