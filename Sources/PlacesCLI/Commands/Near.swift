import PlacesDB
import PlacesInput
import PlacesServer
import PlacesService

extension Command {
  static let near = Command(
    name: "near", operands: "[PLACE]", summary: "List the top articles around a place",
    details: """
      \(Help.place) With none, it answers for each stored location.

        placesdb near Paris --sights
        placesdb near München --kind museum,castle
        placesdb near 52.35 4.83 --radius 10km
        placesdb near 51.5003 -0.1240 --sort here --limit 3
        placesdb near Rijksmuseum --radius 500m --sort distance
        placesdb near --feed shops.csv --join --sort distance --limit 1 --output nearest.csv
        placesdb near --feed shops.csv --join --count --radius 500m,2km --by kind --output counts.csv
        placesdb near Rome --limit 10 --fields title,wikidata,score --format json
      """,
    options: QueryOptions.near + [.placesFile, .join, .columns] + Destination.options
  ) { invocation in
    let feed = try FeedArguments(invocation)
    let place = try invocation.place()
    try Destination(invocation, inputPath: feed?.path).write { responder in
      if let feed {
        try responder.nearEachPlace { try FeedStream(options: feed.reading, to: $0).read(path: feed.path) }
      } else {
        try responder.near(place)
      }
    }
    return .done
  }
}
