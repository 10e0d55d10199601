import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// Other programs read what `along` writes. Each test is skipped where its program is missing; CI installs them all.
struct ExportTests {
  let shell: Shell
  let answer: JSONAnswer

  init() throws {
    shell = try Shell()
    shell.wiki.change {
      $0.pages[0].title = "<script>Café & \"Øl\"</script>"
      $0.pages[0].coordinate = Shell.home
    }
    try shell.scratch.write(WorkflowTests.hike, to: "hike.gpx")
    try shell.run("ingest --along @hike.gpx --radius 2km --extracts --thumbnails")
    answer = try shell.answer("along @hike.gpx --radius 2km --sort route")
  }

  /// Other programs need the system's SQLite, whichever this build is tested on.
  private func output(of script: String) throws -> String {
    try shell.script("unset LD_LIBRARY_PATH; " + script).output
  }

  private func export(_ format: String) throws {
    try shell.run("along @hike.gpx --radius 2km --sort route --output @out.\(format)")
  }

  /// Compares a table of names and positions, in the columns that `import` knows, with the answer.
  private func expectSamePlaces(from script: String) throws {
    let rows = try shell.answers("near --feed - --limit 1", input: output(of: script)).compactMap(\.origin)
    #expect(rows.map(\.name) == answer.articles.map(\.title))
    #expect(zip(rows, answer.articles).allSatisfy { abs($0.lat - $1.lat) < 1e-6 && abs($0.lon - $1.lon) < 1e-6 })
  }

  @Test func articlesComeInTravelOrder() {
    let marks = answer.articles.compactMap(\.alongM)
    #expect(marks.count > 10 && marks == marks.sorted() && answer.coverage == "full" && answer.origin == nil)
  }

  @Test(.enabled(if: isInstalled("ogrinfo")), arguments: ["geojson", "gpx", "kml"]) func gdalReads(format: String)
    throws
  {
    try export(format)
    #expect(
      try output(of: "ogrinfo -ro -al -so out.\(format)").contains("Feature Count: \(answer.articles.count)\n")
    )
    try expectSamePlaces(
      from:
        "ogr2ogr -f CSV /vsistdout/ out.\(format) \(format == "gpx" ? "waypoints" : "") -select name -lco GEOMETRY=AS_XY"
    )
  }

  @Test(.enabled(if: isInstalled("gpsbabel")), arguments: ["geojson", "gpx", "kml"]) func gpsBabelReads(format: String)
    throws
  {
    try export(format)
    try expectSamePlaces(from: "gpsbabel -i \(format) -f out.\(format) -o gpx -F -")
  }

  @Test(.enabled(if: isInstalled("chromium")), arguments: [360, 1280]) func pageWorksInABrowser(width: Int) throws {
    try export("html")
    try shell.scratch.write(
      """
      <iframe src="out.html" style="width: \(width)px; height: 700px" onload="
        const page = this.contentDocument, all = selector => [...page.querySelectorAll(selector)];
        const pins = all('a.pin'), box = selector => page.querySelector(selector).getBoundingClientRect();
        document.body.textContent = 'RESULT ' + [
          pins.filter((pin, index) => page.querySelector(pin.getAttribute('href')) === all('.card')[index]).length,
          pins.filter(pin => (pin.focus(), page.activeElement === pin && pin.querySelector('title').textContent)).length,
          all('img').filter(image => image.naturalWidth > 0 && image.alt).length, all('script').length,
          this.contentWindow.performance.getEntriesByType('resource').length,
          page.documentElement.scrollWidth > \(width), box('.cards').left >= box('.map').right
        ].join(' ') + ' END'"></iframe>
      """, to: "frame.html")
    shell.wiki.change { $0.calls = [] }
    let output = try output(
      of:
        "chromium --headless --no-sandbox --disable-background-networking --allow-file-access-from-files --user-data-dir=profile "
        + "--host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --dump-dom \"file://$PWD/frame.html\""
    )
    let count = answer.articles.count
    #expect(
      output.contains("RESULT \(count) \(count) \(count) 0 0 false \(width > 800) END") && shell.wiki.calls.isEmpty)
  }
}
