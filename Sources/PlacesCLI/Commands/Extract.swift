import Foundation
import PlacesDB
import PlacesInput
import PlacesService

extension AnyOption {
  fileprivate static let own = Flag("own", "Also pack your own places and descriptions")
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
        placesdb extract --top 100000 --output world.db
      """,
    options: [
      .output.described(as: "The pack to write"),
      .radius.described(as: "How far around the place (default: 12km) or from the route (default: 1km)"), .via,
    ] + DrawnArea.options + [
      .countries, .top.described(as: "Only the best N articles"), .languages.described(as: "Only these wikis"), .own,
      .database,
    ]
  ) { invocation in
    try invocation.allowOperands(or: .box, .via, .along, .within)
    guard let output = invocation.options[.output] else { throw UsageError("--output FILE is missing") }
    let place = try invocation.place()
    let itinerary = try invocation.options[.via]
    let radius = try invocation.options[.radius]
    guard radius == nil || place != nil || itinerary != nil || invocation.options.has(.along) else {
      throw UsageError("--radius needs a place or a route")
    }
    let drawn = try DrawnArea(invocation.options, radius: radius)
    let top = try invocation.options[.top]
    let languages = try invocation.options[.languages] ?? []
    let countries = try invocation.options[.countries] ?? []
    let database = try invocation.database()
    func resolve(_ place: Place) throws -> Location {
      try database.resolve(place, languages: languages, notify: Terminal.tell)
    }
    let center = try place.map(resolve)
    let corridor = try itinerary.map {
      Area.corridor(along: try $0.places.map(resolve).route, radius: radius ?? .defaultRouteRadius)
    }
    let circle = center.map { Area.circle(around: $0.coordinate, radius: radius ?? .defaultIngestRadius) }
    let area = corridor ?? circle ?? drawn?.area ?? .box(.world)
    let pack = URL(fileURLWithPath: output)
    let request = PackRequest(
      area: area, countries: countries, limit: top, languages: languages, includesOwnPlaces: invocation.options[.own])
    let count = try await interruptibly(by: [SIGINT, SIGTERM]) {
      try await database.perform {
        try $0.writePack(request, to: pack, notify: Terminal.tell)
      }
    }
    var content = countries.map(\.name).sorted()
    // A pack of countries never covers the world, which is no news.
    if countries.isEmpty || area != .world {
      let name = (center?.name ?? drawn?.name).map { " (\($0))" } ?? ""
      let coverage = try PlacesDatabase(contentsOf: pack).coverage(of: area)
      content.append("\(area)\(name), coverage \(coverage.rawValue)")
    }
    Terminal.say("Wrote \(count.counting("article")) to \(output): \(content.joined(separator: "; ")).")
    return .done
  }
}
