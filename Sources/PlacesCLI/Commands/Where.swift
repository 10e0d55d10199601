import Foundation
import PlacesDB
import PlacesExport
import PlacesInput
import PlacesParsing
import PlacesServer
import PlacesService

extension Command {
  static let `where` = Command(
    name: "where", operands: "[PLACE]", summary: "Name the country and region that a place lies in",
    details: """
      \(Help.place) Only a name needs a database. Borders are right to about a kilometre.

        placesdb where 45.52 -122.68
        placesdb where Matterhorn --format json
        placesdb where --feed shops.csv --join --output shops-by-region.csv
      """,
    options: [
      .placesFile, .join.described(as: "With --feed: carry its own columns along"), .columns,
      .languages.described(as: "The wikis to look a name up in"), .whereaboutsFormat, .output, .database,
    ]
  ) { invocation in
    let feed = try FeedArguments(invocation)
    let place = try invocation.place()
    guard place != nil || feed != nil else { throw UsageError("the place is missing") }
    let file = try invocation.outputFile(sparing: feed?.path)
    let format = try invocation.options[.whereaboutsFormat] ?? file.map(WhereaboutsWriter.Format.init(suiting:))
    let output = try file.map(Output.file) ?? .standard()
    output.draftPath.map(removeOnSignal)
    let writer = WhereaboutsWriter(format ?? .table, output: output)
    let resolver = try LazyResolver(invocation)
    if let place { try writer.write(resolver.resolve(place)) }
    if let feed {
      let advice = invocation.advice(inputPath: feed.path)
      var receiver = FeedReceiver(
        notify: { Terminal.say([$0], with: advice) }, receive: { try writer.write($0.location, row: $0.row) })
      receiver.resolve = resolver.resolve
      receiver.willWait = writer.deliver
      receiver.receiveColumns = writer.join
      try FeedStream(options: feed.reading, to: receiver).read(path: feed.path)
    }
    try writer.finish()
    if let file { Terminal.say("Wrote \(writer.placeCount.counting("place")) to \(file.relativePath).") }
    return .done
  }
}

extension WhereaboutsWriter.Format {
  fileprivate init(suiting file: URL) throws {
    let ending = file.pathExtension.lowercased()
    guard let format = ending == "txt" ? .table : Self(rawValue: ending) else {
      throw AnyOption.whereaboutsFormat.refusal(
        "it is needed, since \(file.lastPathComponent) does not end in txt, json, csv or geojson")
    }
    self = format
  }
}
