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

  private func export(_ format: String) throws {
    try shell.run("along @hike.gpx --radius 2km --sort route --output @out.\(format)")
  }

  /// Compares a table of names and positions, in the columns that `import` knows, with the answer.
  private func expectSamePlaces(from script: String) throws {
    let rows = try shell.answers("near --feed - --limit 1", input: shell.output(ofScript: script)).compactMap(\.origin)
    #expect(rows.map(\.name) == answer.articles.map(\.title))
    #expect(zip(rows, answer.articles).allSatisfy { abs($0.lat - $1.lat) < 1e-6 && abs($0.lon - $1.lon) < 1e-6 })
  }

  @Test func articlesComeInTravelOrder() {
    let marks = answer.articles.compactMap(\.alongM)
    #expect(marks.count > 10 && marks == marks.sorted() && answer.coverage == "full" && answer.origin == nil)
  }

  @Test(.enabled(if: isInstalled("ogrinfo")), arguments: ["geojson", "gpx", "kml", "kmz", "gpkg"]) func gdalReads(
    format: String
  )
    throws
  {
    try export(format)
    let layer = try #require(
      try shell.output(ofScript: "ogrinfo -ro -q out.\(format)").firstMatch(
        of: /: (Within.*long\)|waypoints|articles|out)/)
    ).1
    try expectSamePlaces(
      from:
        "ogr2ogr -f CSV /vsistdout/ out.\(format) '\(layer)' -select \(format == "gpkg" ? "title" : "name") -lco GEOMETRY=AS_XY"
    )
  }

  @Test(.enabled(if: isInstalled("ogrinfo")), arguments: ["gpx", "kml"]) func routeComesAlong(format: String) throws {
    try export(format)
    #expect(try shell.answer("along @out.\(format) --radius 2km --sort route") == answer)
    #expect(try shell.output(ofScript: "ogrinfo -ro -al out.\(format)").contains("LINESTRING"))
  }

  @Test(.enabled(if: isInstalled("ogrinfo"))) func geoPackageIsValidAndIndexed() throws {
    try shell.scratch.write("name,lat,lon,\"a\"\"b\"\nHere,52.35,4.83,007\nFar,1,1,\n", to: "feed.csv")
    try shell.output(
      ofScript: """
        placesdb view -180,-90,180,90 --limit all --with-text --format gpkg | cat > world.gpkg
        placesdb near --feed feed.csv --join --output join.gpkg
        placesdb near 1 1 --output empty.gpkg
        for file in *.gpkg; do /usr/bin/python3 -m osgeo_utils.samples.validate_gpkg --extra --warning-as-error $file; done
        """)
    let count = try shell.answer("view 4.8,52.3,4.85,52.4 --limit all").articles.count
    let summary = try shell.output(
      ofScript: """
        ogrinfo -ro -so -spat 4.8 52.3 4.85 52.4 world.gpkg articles
        ogrinfo -ro world.gpkg -sql "SELECT HasSpatialIndex('articles', 'geom'), rtreecheck('rtree_articles_geom')"
        """)
    #expect(
      count > 3 && summary.contains("Feature Count: \(count)\n") && summary.contains("= 1\n")
        && summary.contains("= ok\n"))
  }

  @Test(.enabled(if: isInstalled("ogrinfo"))) func geoPackageIsReplacedUntilSomeoneEditsIt() throws {
    try export("gpkg")
    try export("gpkg")
    let left = try shell.output(
      ofScript: """
        ogrinfo -q out.gpkg -sql 'DELETE FROM articles WHERE rank > 2'
        ogrinfo -q out.gpkg -sql 'SELECT count(*) FROM rtree_articles_geom'
        """)
    #expect(left.contains("= 2\n"))
    #expect(try shell.run("near 1 1 --output @out.gpkg", status: 2).errors.contains("another program"))
  }

  @Test(.enabled(if: isInstalled("python3"))) func archiveHoldsThePicturesWithTheirCredits() throws {
    try export("kmz")
    try shell.output(ofScript: "python3 -m zipfile -e out.kmz unpacked")
    let document = try String(contentsOf: shell.scratch["unpacked/doc.kml"], encoding: .utf8)
    let credit = try #require(
      try shell.run("show \(answer.articles[1].title) --format json").json.articles[0].picture.licence.string)
    #expect(document.ranges(of: "img src=&quot;pictures/1.png").count == answer.articles.count)
    #expect(document.ranges(of: /Picture: [^<]*/).count { document[$0].contains(credit) } == answer.articles.count)
    #expect(try Data(contentsOf: shell.scratch["unpacked/pictures/1.png"]) == FakeWiki.picture)
  }

  @Test(arguments: ["table", "json", "geojson", "gpx", "kml", "csv", "gpkg"]) func textAndMarksAreInEveryFormat(
    format: String
  ) throws {
    func export(_ command: String) throws -> String {
      try shell.run("\(command) --format \(format) --output @out")
      return try String(decoding: Data(contentsOf: shell.scratch["out"]), as: UTF8.self)
    }
    let near = "near --limit 1 \(answer.articles[1].lat) \(answer.articles[1].lon) --sort distance"
    let plain = try export(near)
    #expect(try !plain.contains("is invented.") && export(near + " --with-text").contains("is invented."))
    try shell.run("saved add \(answer.articles[1].title)")
    #expect(try !export("saved").contains("is invented.") && export("saved --with-text").contains("is invented."))
    let marks = ["table": "  saved  ", "csv": ",true,", "gpx": "★ Saved", "kml": "★ Saved"]
    guard format != "gpkg" else {
      _ = try export(near)
      return #expect(
        try Connection(path: shell.scratch["out"].path, creating: false).integer("SELECT saved FROM articles") == 1)
    }
    let mark = marks[format] ?? #""saved": true"#
    #expect(try !plain.contains(mark) && export(near).contains(mark))
  }

  /// Organic Maps shows neither a link element nor an icon of its own choosing.
  @Test func phoneGetsTheLinkInTheDescriptionAndAStyleForEachKind() throws {
    try shell.scratch.write("name,lat,lon\nWest,52.35,4.79\nEast,52.35,4.87\n", to: "feed.csv")
    let gpx = try shell.run("near --feed @feed.csv --limit 4 --sort distance --format gpx").output
    #expect(gpx.ranges(of: /<desc>[^<]*https:..en.wikipedia.org.wiki/).count == 8)
    #expect(gpx.matches(of: /<type>(\w+)<.type>/).map(\.1) == ["West", "East"].flatMap { repeatElement($0, count: 4) })
    let kml = try shell.run("near --feed @feed.csv --radius 4km --format kml").output
    #expect(kml.matches(of: /<Folder><name>(\w+)/).map(\.1) == ["West", "East"])
    let uses = kml.matches(of: /<styleUrl>#([\w-]+)<.styleUrl><ExtendedData><Data name="kind"><value>(\w+)/)
    let styles = Set(uses.map(\.1))
    #expect(styles.count > 2 && styles.count == Set(uses.map(\.2)).count)
    #expect(styles.allSatisfy { kml.contains("<Style id=\"\($0)\">") })
  }

  @Test(.enabled(if: isInstalled("gpsbabel")), arguments: ["geojson", "gpx", "kml"]) func gpsBabelReads(format: String)
    throws
  {
    try export(format)
    try expectSamePlaces(from: "gpsbabel -i \(format) -f out.\(format) -x nuketypes,tracks,routes -o gpx -F -")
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
    let output = try shell.output(
      ofScript:
        "chromium --headless --no-sandbox --disable-background-networking --allow-file-access-from-files --user-data-dir=profile "
        + "--host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --dump-dom \"file://$PWD/frame.html\""
    )
    let count = answer.articles.count
    #expect(
      output.contains("RESULT \(count) \(count) \(count) 0 0 false \(width > 800) END") && shell.wiki.calls.isEmpty)
  }

  @Test(arguments: [
    "<gpx><rte><rtept lat='52.35' lon='4.8'><ele> 7.5 </ele></rtept><rtept lat='52.35' lon='4.9'><ele>?</ele></rtept></rte></gpx>",
    "<kml><Placemark><LineString><coordinates>4.8,52.35,7.5 4.9,52.35</coordinates></LineString></Placemark></kml>",
    #"{"type": "LineString", "coordinates": [[4.8, 52.35, 7.5], [4.9, 52.35]]}"#,
  ])
  func aRoutesElevationsOutliveBeingExportedTwice(route: String) throws {
    let shell = try Shell()
    try shell.run("ingest")
    let once = try shell.run("along - --format gpx", input: route).output
    #expect(once.contains(#"lon="4.8"><ele>7.5</ele></trkpt>"#) && once.contains(#"<trkpt lat="52.35" lon="4.9"/>"#))
    #expect(try once.contains("<wpt") && shell.run("along - --format gpx", input: once).output == once)
  }
}
