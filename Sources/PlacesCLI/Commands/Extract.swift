import Foundation
import PlacesDB
import PlacesFormats

extension Command {
  static let extract = Command(
    name: "extract", operands: "[PLACE] --output FILE",
    summary: "Cut a small database out of this one, to ship in an app",
    details: """
      The pack has the area's articles, coverage, text and pictures, but not your locations or saved articles. \(placeHelp)

        placesdb extract Amsterdam --radius 25km --output amsterdam.db
        placesdb extract --top 100000 --output world.db
      """,
    options: [
      Option("output", .path("FILE"), "The pack to write"),
      Option("radius", .text("DISTANCE"), "How far around the place (default: 12km)"),
      Option("bbox", .text("W,S,E,N"), "A box instead of a place"),
      Option("top", .text("N"), "Only the best N articles"),
      Option("lang", .text("LIST"), "Only these wikis"), .database,
    ]
  ) { invocation in
    try invocation.allowOne(of: "", "bbox")
    guard let output = invocation.text("output") else { throw UsageError("--output FILE is missing") }
    let place = try invocation.phrase.map { text in try asUsage { try Place(parsing: text) } }
    let radius = try invocation.value("radius", Distance.init(parsing:))
    guard radius == nil || place != nil else { throw UsageError("--radius needs a place") }
    let box = try invocation.value("bbox", BoundingBox.init(parsing:))
    let top = try invocation.count("top")
    let languages = try invocation.languages()
    let database = try invocation.database()
    let center = try place.map { try database.resolve($0, languages: languages) }
    let area =
      center.map { Area.circle(around: $0.coordinate, radius: radius ?? .defaultIngestRadius) } ?? .box(box ?? .world)
    let pack = URL(fileURLWithPath: output)
    let count = try database.writePack(of: area, top: top, languages: languages, to: pack)
    let coverage = try PlacesDatabase(contentsOf: pack).coverage(of: area)
    Terminal.say(
      "Wrote \(count.counting("article")) to \(output): \(area)\(center?.name.map { " (\($0))" } ?? ""), coverage \(coverage.rawValue)."
    )
    return .done
  }
}
