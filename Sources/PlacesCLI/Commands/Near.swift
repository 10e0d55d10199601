import Foundation
import PlacesDB
import PlacesFormats
import PlacesIngest

extension Command {
  static let near = Command(
    name: "near", operands: "[PLACE]", summary: "List the top articles around a place",
    details: """
      \(Help.place) With none, it answers for each stored location.

        placesdb near 52.35 4.83 --radius 10km
        placesdb near Rijksmuseum --radius 500m --sort distance
      """,
    options: [Option("feed", .path(placeholder: "FILE"), "Answer for each location in a file; - is standard input")]
      + QueryOptions.near + Destination.options
  ) { invocation in
    try invocation.allowOperands(or: "feed")
    let place = try invocation.place()
    let options = try QueryOptions(invocation.options)
    let feedPath = invocation.options.text("feed")
    guard feedPath.flatMap(URL.init(webAddress:)) == nil else {
      throw UsageError("a query never uses the network; download the feed and give the file")
    }
    try Destination(invocation, inputPath: feedPath).write { responder in
      let database = responder.database
      func answer(around origin: Location) throws {
        try responder.answer(options.query(near: origin.coordinate), named: origin.name)
      }
      if let place {
        try answer(around: database.resolve(place, languages: options.languages))
      } else if let feedPath {
        Terminal.say(try Feed.forEachLocation(path: feedPath, answer).notices)
        if responder.writer.summary.reportCount == 0 { Terminal.say("The feed has no places.") }
      } else {
        let stored = try database.locations()
        guard !stored.isEmpty else {
          throw UsageError("no locations are stored, so name a place, as in `placesdb near 52.35 4.83`")
        }
        try stored.forEach(answer)
      }
    }
    return .done
  }
}
