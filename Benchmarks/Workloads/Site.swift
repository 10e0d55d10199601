import Foundation
import PlacesDB
import PlacesTestSupport

// A site of 10,000 articles on a phone: Chromium at a phone's size, with its processor slowed four times.

extension Suite {
  private static let siteArticleCount = 10_000
  private static let visitCount = 5
  private static let panCount = 25

  /// Notes when the first list has been painted.
  private static let watchingFirstList = """
    new MutationObserver((_, observer) => {
      if (!document.querySelector("#list .row")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => (window.firstListTime = performance.now())));
    }).observe(document, { childList: true, subtree: true });
    """

  /// The seconds from each pan of half a screen until its list and pins have been painted.
  private static let panning = """
    const { map } = await module("map.js");
    const heading = document.getElementById("results-title");
    const times = [];
    for (let index = 0; index < input; index += 1) {
      await new Promise((resolve) => setTimeout(resolve, 700));
      const changed = new Promise((resolve) =>
        new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(heading, { childList: true }));
      const start = performance.now();
      map.panBy([195 * Math.cos(index * 2.4), 195 * Math.sin(index * 2.4)], { animate: false });
      await changed;
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      times.push((performance.now() - start) / 1000);
    }
    return times;
    """

  /// The seconds between frames while the map is dragged eight pixels a frame, over ground that is new.
  private static let dragging = """
    const { map } = await module("map.js");
    const times = [];
    for (let last = await new Promise(requestAnimationFrame); times.length < 240; ) {
      const [clientX, clientY] = [200 - 8 * Math.min(times.length, 120), 300 - 8 * Math.max(times.length - 120, 0)];
      const type = times.length === 0 ? "mousedown" : "mousemove";
      map.getContainer().dispatchEvent(new MouseEvent(type, { clientX, clientY, buttons: 1, bubbles: true }));
      const now = await new Promise(requestAnimationFrame);
      times.push((now - last) / 1000);
      last = now;
    }
    return times;
    """

  func measureSite() throws {
    guard Browser.isAvailable else { return announce("The site is not measured, since chromedriver is missing") }
    // Invented articles may lie far from Paris, and the first view must have one.
    let paris = Coordinate(48.86, 2.345)
    let center = try main.database.nearest(1, to: paris).articles.first?.coordinate ?? paris
    let nearest = try main.database.nearest(Self.siteArticleCount, to: center).articles
    let radius = "\(Int((nearest.last?.distance.meters ?? 0).rounded(.up)))m"
    let arguments = ["site", center.description, "--radius", radius, "--top", "\(Self.siteArticleCount)"]
    let files =
      ["--db", main.database.url.path, "--output", scratch["site"].path]
      + (settings.tiles.map { ["--tiles", $0] } ?? [])
    let writing = try seconds { _ = try ChildProcess.output(of: [ChildProcess.placesdb] + arguments + files) }
    let workload = "a site of \(nearest.count.grouped) articles"
    figures.append(Figure(workload, "writing it", writing, "s"))

    let host = try StaticHost(serving: scratch["site"])
    let browser = try Browser(width: 390, pixelRatio: 3)
    try browser.devTools("Emulation.setCPUThrottlingRate", ["rate": 4])
    try browser.devTools("Page.addScriptToEvaluateOnNewDocument", ["source": Self.watchingFirstList])
    func visit(zoom: Int) throws -> Double {
      try browser.open("about:blank")
      try browser.open(host.url + "#sights=0&map=\(zoom)/\(center.latitude)/\(center.longitude)")
      guard try browser.comesTrue("window.firstListTime && !stored.hidden") else {
        throw PlacesError(.unavailable, "the site did not get ready")
      }
      return try (browser.evaluate("firstListTime").double ?? 0) / 1000
    }
    figures.append(Figure(workload, "first list, from the host", try visit(zoom: 15), "s").aiming(.atMost(2)))
    host.setDown(true)
    let offline = try (0..<Self.visitCount).map { _ in try visit(zoom: 15) }.sorted()
    figures.append(Figure(workload, "first list, offline", offline[offline.count / 2], "s").aiming(.atMost(2)))

    func add(_ subject: String, running statements: String, target: Double?) throws {
      let times = try browser.run(statements, input: Self.panCount).elements.compactMap(\.double).sorted()
      for (name, share) in [("median", 0.5), ("p95", 0.95)] {
        let figure = Figure(workload, "\(subject), \(name)", times[Int(share * Double(times.count))] * 1000, "ms")
        figures.append(target.map { figure.aiming(.atMost($0)) } ?? figure)
      }
    }
    for zoom in [12, 16] {
      _ = try visit(zoom: zoom)
      try add("a pan at zoom \(zoom)", running: Self.panning, target: 100)
    }
    _ = try visit(zoom: 15)
    try add("a frame of a drag", running: Self.dragging, target: nil)
  }
}
