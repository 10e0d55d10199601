import PlacesDB
import PlacesParsing
import PlacesService

extension Command {
  static let view = Command(
    name: "view", operands: "W,S,E,N", summary: "List the top articles in a map's viewport",
    details: """
      The edges are degrees: west, south, east, north. West above east means across longitude 180.

        placesdb view 4.85,52.35,4.95,52.40
        placesdb view 170,-20,-170,-10 --pins
        placesdb view 4.85,52.35,4.95,52.40 --count --by kind
      """,
    options: QueryOptions.view + Destination.options
  ) { invocation in
    let box = try asUsage { try BoundingBox(parsing: invocation.requiredPhrase("the box W,S,E,N")) }
    try Destination(invocation).write { try $0.view(box) }
    return .done
  }
}
