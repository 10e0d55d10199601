import Foundation
import PlacesDB

/// Chromium, driven through WebDriver, for as long as the value lives. It can reach nothing but 127.0.0.1.
package final class Browser {
  package static let isAvailable = isInstalled("chromedriver")

  package static let enter = "\u{e007}"
  package static let escape = "\u{e00c}"
  package static let tab = "\u{e004}"
  package static let rightArrow = "\u{e014}"

  private static let startMark = "started successfully"

  /// Also has its downloads.
  package let scratch = Scratch()
  private let driver: ChildProcess
  private let client: HTTPClient
  private var session = ""

  package init(width: Int = 1280, pixelRatio: Int = 1) throws {
    driver = try Self.startDriver(home: scratch.folder)
    let started = try driver.firstLine(containing: Self.startMark)
    client = HTTPClient(port: Int(started.filter(\.isNumber)) ?? 0)
    let arguments = [
      "--headless=new", "--no-sandbox", "--disable-background-networking", "--force-prefers-reduced-motion",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir=" + scratch["profile"].path,
    ]
    let wishes: [String: Any] = [
      "goog:chromeOptions": ["args": arguments],
      "goog:loggingPrefs": ["browser": "ALL", "performance": "ALL"],
    ]
    session = "/" + (try command("", ["capabilities": ["alwaysMatch": wishes]]).sessionId.string ?? "")
    try command("/timeouts", ["script": 120_000])
    try devTools("Browser.setDownloadBehavior", ["behavior": "allow", "downloadPath": scratch.folder.path])
    try devTools(
      "Emulation.setDeviceMetricsOverride",
      ["width": width, "height": 800, "deviceScaleFactor": pixelRatio, "mobile": width < 600])
  }

  deinit {
    _ = try? client.send("DELETE", "/session" + session)
    driver.send(SIGKILL)
    _ = try? driver.wait()
  }

  /// It picks a port that is free for IPv6, and gives up if another test has that number for IPv4.
  private static func startDriver(home: URL, triesLeft: Int = 4) throws -> ChildProcess {
    // It needs the system's SQLite, whichever this build is tested on.
    let driver = try ChildProcess(
      ["chromedriver", "--port=0"], environment: ["LD_LIBRARY_PATH": "", "HOME": home.path])
    do {
      _ = try driver.firstLine(containing: startMark)
      return driver
    } catch  where triesLeft > 0 && "\(error)".contains("already in use") {
      return try startDriver(home: home, triesLeft: triesLeft - 1)
    }
  }

  @discardableResult
  package func command(_ path: String, _ body: [String: Any] = [:]) throws -> JSONValue {
    let text = String(decoding: try JSONSerialization.data(withJSONObject: body), as: UTF8.self)
    let reply = try client.send("POST", "/session" + session + path, body: text)
    guard reply.status == 200 else {
      throw PlacesError(.refused, "\(path): \(reply.json.value.message.string ?? reply.text)")
    }
    return reply.json.value
  }

  package func devTools(_ name: String, _ parameters: [String: Any]) throws {
    try command("/goog/cdp/execute", ["cmd": name, "params": parameters])
  }

  package func open(_ url: String) throws { try command("/url", ["url": url]) }

  /// In the expression, `all(selector)` gives the elements that are shown.
  package func evaluate(_ expression: String) throws -> JSONValue {
    let all =
      "const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());"
    return try command("/execute/sync", ["script": all + "return " + expression, "args": []])
  }

  /// Runs statements that may `await`. In them, `module(name)` gives one of the page's scripts, and `input` the value.
  package func run(_ statements: String, input: Any = 0) throws -> JSONValue {
    let script = """
      const module = (name) => import(new URL(name, document.querySelector("script[type=module]").src));
      return (async (input) => { \(statements) })(arguments[0]);
      """
    return try command("/execute/sync", ["script": script, "args": [input]])
  }

  /// Lets the page have the position.
  package func stand(at position: Coordinate) throws {
    try devTools("Browser.grantPermissions", ["permissions": ["geolocation"]])
    try devTools(
      "Emulation.setGeolocationOverride",
      ["latitude": position.latitude, "longitude": position.longitude, "accuracy": 5])
  }

  package func tap(at point: SIMD2<Int>) throws {
    let steps: [[String: Any]] = [
      ["type": "pointerMove", "x": point.x, "y": point.y], ["type": "pointerDown", "button": 0],
      ["type": "pointerUp", "button": 0],
    ]
    try command("/actions", ["actions": [["type": "pointer", "id": "mouse", "actions": steps]]])
  }

  /// Exports what the list shows, and returns the file once it has been saved under that name.
  package func export(as name: String) throws -> URL {
    try click("#export summary")
    try click("[data-format=\(scratch[name].pathExtension)]")
    guard eventually({ FileManager.default.fileExists(atPath: scratch[name].path) }) else {
      throw PlacesError(
        .notFound, "no \(name) among \(try FileManager.default.contentsOfDirectory(atPath: scratch.folder.path))")
    }
    return scratch[name]
  }

  /// Says whether the expression came true.
  package func comesTrue(_ expression: String) throws -> Bool {
    try eventually { try evaluate("Boolean(\(expression))") == .flag(true) }
  }

  package func texts(_ selector: String) throws -> [String] {
    try evaluate("all(`\(selector)`).map((one) => one.textContent)").elements.compactMap(\.string)
  }

  /// It waits for the element, and tries again if the page has just replaced it.
  package func click(_ selector: String) throws {
    var failure: (any Error)?
    let isDone = eventually {
      do { try command(element(selector) + "/click") } catch {
        failure = error
        return false
      }
      return true
    }
    if !isDone, let failure { throw failure }
  }

  package func type(_ text: String, into selector: String) throws {
    try command(element(selector) + "/value", ["text": text])
  }

  package func press(_ keys: String) throws {
    let strokes = keys.flatMap { key in ["keyDown", "keyUp"].map { ["type": $0, "value": String(key)] } }
    try command("/actions", ["actions": [["type": "key", "id": "keys", "actions": strokes]]])
  }

  package func drag(from start: SIMD2<Int>, to end: SIMD2<Int>) throws {
    func move(to point: SIMD2<Int>) -> [[String: Any]] {
      // The map follows in the next frame.
      [["type": "pointerMove", "x": point.x, "y": point.y], ["type": "pause", "duration": 100]]
    }
    var steps = move(to: start) + [["type": "pointerDown", "button": 0]]
    steps += move(to: (start &+ end) / 2) + move(to: end) + [["type": "pointerUp", "button": 0]]
    try command("/actions", ["actions": [["type": "pointer", "id": "mouse", "actions": steps]]])
  }

  /// Since the last call: the console's errors and warnings, and each request to an address without one of the prefixes.
  package func faults(allowing prefixes: String...) throws -> [String] {
    let console = try command("/se/log", ["type": "browser"]).strings("message")
      .filter { !$0.contains("beforeinstallprompt") && !$0.contains("willReadFrequently") }
    let events = try command("/se/log", ["type": "performance"]).strings("message").map {
      JSONValue(parsing: $0).message
    }
    let addresses = events.compactMap(\.params.request.url.string).filter { $0.hasPrefix("http") }
    guard !addresses.isEmpty else { return ["no request was recorded"] }
    return console + addresses.filter { !prefixes.contains(where: $0.hasPrefix) }
  }

  private func element(_ selector: String) throws -> String {
    "/element/"
      + (try command("/element", ["using": "css selector", "value": selector]).members.values.first?.string ?? "")
  }
}
