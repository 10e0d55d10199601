import Foundation
import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesInput
import PlacesParsing
import PlacesServer
import PlacesService
import PlacesStreets

extension AnyOption {
  fileprivate static let title = TextOption(
    "title", .text(placeholder: "TEXT"), "The name of the site and of its icon (default: that of its place)")
  fileprivate static let route = TextOption(
    "route", .path(placeholder: "FILE"), "Show this route, whatever the area: GPX, TCX, KML, KMZ, GeoJSON or WKT")
}

extension Command {
  static let site = Command(
    name: "site", operands: "[PLACE] --output FOLDER", summary: "Write the map as static files that work offline",
    details: """
      Put the folder on any HTTPS host. A phone that has opened it once keeps the streets, articles, text and pictures, \
      and needs no network again. Run it again to update it. Of your own it has only a list or a route that you name. \
      It holds up to \(StaticSite.maximumArticleCount.grouped) articles. \(Help.place)

        placesdb site Rome --radius 5km --tiles rome.pmtiles --output rome
        placesdb site --along hike.gpx --radius 2km --list Huts --tiles alps.pmtiles --output hike
      """,
    options: [
      .output.described(as: "The folder to write", syntax: .path(placeholder: "FOLDER")),
      .tiles.described(as: "Streets: a PMTiles or MBTiles file, or the address of a PMTiles file"), .attribution,
      .title, .lists.described(as: "Put this list in it, with its notes and places"), .route,
    ] + PackRequest.options
  ) { invocation in
    let options = invocation.options
    let chosen = try ChosenArea(invocation)
    guard let output = options[.output], output != "-" else { throw UsageError("--output FOLDER is missing") }
    guard !output.lowercased().hasSuffix(".zip") else { throw UsageError("--output names a folder, not a zip") }
    try options.refuse([.attribution], without: .tiles)
    let folder = URL(fileURLWithPath: output)
    try SiteFiles.checkReplaceable(folder)
    guard let leafletFolder = findLeaflet() else {
      throw PlacesError(.notFound, "a site needs Leaflet, which was not found").suggesting(.supplyLeaflet)
    }
    let page = try PageFiles(leafletFolder: leafletFolder)
    let database = try invocation.database()
    let request = try StaticSite.Request(of: chosen, options: options, in: database)

    try await runBlocking { display in
      let site = try StaticSite(request, from: database)
      Terminal.say(site.notices)
      let files = try site.files(page: page, options: options, showing: display)
      try files.write(to: folder)
      display.clear()
      try report(site, files, of: request, in: database, writtenTo: output)
      try Terminal.say(gapNotices(of: request.contents, titled: site.title, in: database), with: invocation.advice())
      if !options.has(.tiles) { Terminal.say("It has no streets. `placesdb streets` cuts some, for --tiles.") }
      Terminal.say(
        "Put the folder on any HTTPS host, and send its address with the final slash.",
        "To try it here, run `python3 -m http.server` in that folder.")
    }
    return .done
  }

  private static func report(
    _ site: StaticSite, _ files: SiteFiles, of request: StaticSite.Request, in database: PlacesDatabase,
    writtenTo output: String
  ) throws {
    let size = "\(files.byteCount.byteText) in \(files.count.counting("file"))"
    Terminal.say("Wrote \(site.title) to \(output): \(site.articles.count.counting("article")), \(size).")
    let shared =
      site.entries.map(\.list).distinct(by: \.self).map { "your list \($0), with its notes" }
      + [request.route.map { "your route \($0.name)" }].compactMap { $0 }
    if !shared.isEmpty { Terminal.say("Whoever has the link sees \(shared.joined(separator: ", and ")).") }
    if try !site.articles.prefix(100).contains(where: { try database.introduction(of: $0) != nil }) {
      Terminal.say("Its cards have no text. `placesdb ingest --extracts --thumbnails` fetches text and pictures.")
    }
  }

  /// What a question about the site's area would say of unfetched ground. If no area was named, none is missing.
  private static func gapNotices(of contents: PackRequest, titled title: String, in database: PlacesDatabase) throws
    -> [Notice]
  {
    guard contents.area != .world else { return [] }
    let result = try database.result(of: PlacesQuery(contents.area, limit: 1, filter: contents.filter))
    var gaps = GapSummary()
    gaps.add(try database.gap(in: result), coverage: result.coverage, heading: title)
    return gaps.notices
  }
}

extension StaticSite.Request {
  fileprivate init(of chosen: ChosenArea, options: OptionValues, in database: PlacesDatabase) throws {
    let resolved = try chosen.resolve {
      try database.resolve($0, languages: options[.languages] ?? [], notify: Terminal.tell)
    }
    var filter = try QueryOptions(options).filter
    let lists = filter.lists.sorted()
    filter.lists = []
    self.init(try PackRequest(of: resolved.area, filter: filter, options: options))
    self.lists = lists
    title = options[.title]?.trimmed
    route = resolved.area.corridor.map {
      MapRoute($0.route, named: resolved.name?.withoutEnding ?? "Route", details: resolved.routeDetails)
    }
    guard let path = options[.route] else { return }
    let document = try GeoDocument(path: path, options: .route)
    let name = DrawnArea.name(ofFile: path, holding: "Route").withoutEnding
    route = MapRoute(try document.route(notify: Terminal.tell), named: name, details: document.routeDetails)
  }
}

extension StaticSite {
  fileprivate func files(page: PageFiles, options: OptionValues, showing display: ProgressDisplay) throws -> SiteFiles {
    guard let source = options[.tiles] else { return try files(page: page, streets: nil) { _ in } }
    return try withTileArchive(at: source, notify: display.say) { archive in
      let tiles = StreetTiles(archive, attribution: options[.attribution])
      let cut = try cut(of: tiles)
      display.say("\(cut.summary): \(cut.byteCount.byteText).")
      return try files(page: page, streets: (tiles, cut), report: ProgressDisplay.ofStreets())
    }
  }
}

extension String {
  /// A file's name as a title.
  fileprivate var withoutEnding: String { replacing(/\.(?i)(gpx|tcx|kml|kmz|geojson|json|wkt)$/, with: "") }
}
