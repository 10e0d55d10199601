import Foundation
import PlacesDB
import PlacesExport
import PlacesParsing
import PlacesService

extension AnyOption {
  static let own = Flag("own", "Also put in your own places, descriptions and kinds")
}

extension Command {
  static let extract = Command(
    name: "extract", operands: "[PLACE] --output FILE",
    summary: "Cut a small database out of this one, to ship in an app",
    details: """
      The pack has the area's articles, coverage, text and pictures, but not your locations, routes, own places or saved articles. \(Help.place)

        placesdb extract Amsterdam --radius 25km --output amsterdam.db
        placesdb extract --within province.geojson --output province.db
        placesdb extract --country Portugal --output portugal.db
        placesdb extract --sights --top 100000 --output world.db
      """,
    options: [.output.described(as: "The pack to write")] + PackRequest.options
  ) { invocation in
    let chosen = try ChosenArea(invocation)
    guard let output = invocation.options[.output] else { throw UsageError("--output FILE is missing") }
    let pack = URL(fileURLWithPath: output)
    if let format = ReportFormat.all().first(where: { $0.name == pack.pathExtension.lowercased() }) {
      throw UsageError("a pack is a database. For \(format.name), give --output to a query, such as `placesdb near`")
    }
    let filter = try QueryOptions(invocation.options).filter
    let database = try invocation.database()
    let resolved = try chosen.resolve {
      try database.resolve($0, languages: filter.languages, notify: Terminal.tell)
    }
    let area = resolved.area
    let request = try PackRequest(of: area, filter: filter, options: invocation.options)
    let (count, packedArea) = try await interruptibly(by: [SIGINT, SIGTERM]) {
      try await database.perform {
        try $0.writePack(request, to: pack, notify: Terminal.tell)
      }
    }
    var content = filter.countries.map(\.name).sorted()
    // A pack of countries never covers the world, which is no news.
    if filter.countries.isEmpty || area != .world {
      let name = packedArea == area ? resolved.name.map { " (\($0))" } ?? "" : ""
      let coverage = try PlacesDatabase(contentsOf: pack).coverage(of: packedArea)
      content.append("\(packedArea)\(name), coverage \(coverage.rawValue)")
    }
    Terminal.say("Wrote \(count.counting("article")) to \(output): \(content.joined(separator: "; ")).")
    return .done
  }
}

extension PackRequest {
  /// What chooses the articles of a pack, or of a site.
  static let options =
    ChosenArea.options
    + QueryOptions.publicFilters.map { $0 === AnyOption.languages ? $0.described(as: "Only these wikis") : $0 }
    + [.top.described(as: "Only the best N articles"), .own, .database]

  init(of area: Area, filter: Filter, options: OptionValues) throws {
    self.init(area: area, filter: filter, limit: try options[.top], includesOwnPlaces: options[.own])
  }
}
