import Foundation
import PlacesDB
import PlacesTestSupport

// The real command, over loopback.

extension Suite {
  /// What wrk measured.
  private struct Load: Decodable {
    let requests: Int
    let seconds: Double
    let errors: Int
    /// In milliseconds.
    let p99: Double

    var rate: Double { Double(requests) / seconds }
  }

  private static let connectionCount = 16
  private static let soakRequestCount = 1_000_000

  func measureServing() throws {
    let server = try ChildProcess(
      [ChildProcess.placesdb, "serve", "--port", "0", "--db", main.database.url.path],
      environment: ["HOME": scratch.folder.path])
    defer {
      server.send(SIGTERM)
      _ = try? server.wait()
    }
    let url = try server.firstLine()
    // It fills its cache as it starts.
    var memory = 0
    while case let now = try server.memoryInUse("RssAnon"), now != memory {
      memory = now
      Thread.sleep(forTimeInterval: 0.5)
    }
    try measureScreens(of: HTTPClient(url: url))
    guard settings.hasWrk else { return }
    for radius in [10_000.0, 100_000] { try measureRate(of: url, within: radius) }
    try measureSoak(of: server, at: url)
  }

  /// The map of a window of 1920 by 1080, which has about as many cells as the page ever asks for.
  private func measureScreens(of client: HTTPClient) throws {
    for zoom in [16, 13, 10, 7, 4] {
      let boxes = try main.centers(settings.queryCount / 20 + 1, seed: 90 + zoom).map {
        try Self.screen(at: $0, zoom: zoom + 2, columns: 24, rows: 17)
      }
      let pinCounts = boxes.map { main.truth.pins(in: $0, zoom: zoom + 2).count }
      let socket = try client.connect()
      let screen = Contender("placesdb", count: boxes.count) { query in
        try socket.write(
          Array("GET /map/screen?cells=\(zoom + 2)&bbox=\(boxes[query]) HTTP/1.1\r\nHost: localhost\r\n\r\n".utf8))
        return try HTTPClient.Reply(readFrom: socket)
      } isRight: { query, reply in
        let answer = try? JSONDecoder().decode(Screen.self, from: Data(reply.body))
        return answer?.pins.count == pinCounts[query]
          && answer?.articles.map(\.title) == self.main.truth.top(Self.limit, in: boxes[query]).map(\.title)
      }
      let workload = "a screen at zoom \(zoom), \(pinCounts.reduce(0, +) / boxes.count) pins"
      figures.append(Figure(workload, try race(workload, [screen])[0]).aiming(.atMost(5000)))
    }
  }

  private struct Screen: Decodable {
    struct Entry: Decodable { let title: String }

    let pins: [Entry]
    let articles: [Entry]
  }

  private func measureRate(of url: String, within radius: Double) throws {
    let workload = "the top 50 within \(Distance(validMeters: radius)) as JSON"
    announce(workload)
    let centers = main.centers(20_000, seed: 95)
    let paths = centers.map {
      "/v1/near?lat=\($0.latitude.plainText)&lon=\($0.longitude.plainText)&radius=\(Int(radius))m"
    }
    let sizes = try zip(centers, paths).prefix(500).map { center, path in
      let reply = try HTTPClient(url: url).get(path)
      guard reply.json.articles.strings("title") == main.truth.top(Self.limit, within: radius, of: center).map(\.title)
      else { throw PlacesError(.conflict, "\(path) differs from brute force") }
      return reply.body.count
    }
    let size = sizes.reduce(0, +) / sizes.count
    try scratch.write(paths.joined(separator: "\n"), to: "paths")

    let rivals = try [true, false].map { try Nginx(fileBytes: size, usesSendfile: $0) }
    let rounds = try (0..<3).map { _ in try ([url] + rivals.map(\.url)).map { try load($0, seconds: 5) } }
    let medians = (0...rivals.count).map { index in rounds.map { $0[index] }.sorted { $0.rate < $1.rate }[1] }
    let rival = medians[1].rate > medians[2].rate ? medians[1] : medians[2]
    figures += [
      Figure(workload, "placesdb", medians[0].rate, "a second").ratio(
        medians[0].rate / rival.rate, to: "nginx", .atLeast(0.25)),
      Figure(workload, "placesdb, p99", medians[0].p99, "ms"),
      Figure(workload, "nginx, \(size.grouped) bytes", rival.rate, "a second"),
      Figure(workload, "nginx, p99", rival.p99, "ms"),
    ]
  }

  private func measureSoak(of server: ChildProcess, at url: String) throws {
    announce("a million requests")
    let before = try server.memoryInUse("RssAnon")
    var count = 0
    while count < Self.soakRequestCount { count += try load(url, seconds: 10).requests }
    let after = try server.memoryInUse("RssAnon")
    let workload = "\(count.counting("request")) without an error"
    figures.append(Figure(workload, "private memory before", Double(before) / 1e6, "MB"))
    figures.append(
      Figure(workload, "after", Double(after) / 1e6, "MB").ratio(
        Double(after) / Double(before), to: "before", .atMost(1.01)))
  }

  private func load(_ url: String, seconds: Int) throws -> Load {
    let script = projectFolder.appending(path: "Benchmarks/Rivals/requests.lua").path
    let output = try ChildProcess.output(
      of: ["wrk", "-t2", "-c\(Self.connectionCount)", "-d\(seconds)", "-s", script, url, "--", scratch["paths"].path])
    let load = try JSONDecoder().decode(Load.self, from: Data((output.split(separator: "\n").last ?? "").utf8))
    guard load.errors == 0 else { throw PlacesError(.conflict, "\(url) gave \(load.errors.counting("error"))") }
    return load
  }
}
