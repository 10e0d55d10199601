import PlacesDB
import PlacesInput
import PlacesService

extension Command {
  static let within = Command(
    name: "within", operands: "FILE", summary: "List the top articles inside polygons",
    details: """
      FILE is GeoJSON, KML, KMZ or WKT; - is standard input. All of its polygons count, without their holes.

        placesdb within borough.geojson --sights
        placesdb within country.kml --limit all --output articles.gpkg
      """, takesFiles: true,
    options: QueryOptions.view + Destination.options
  ) { invocation in
    let path = try invocation.requiredPhrase("the FILE with the polygons")
    try Destination(invocation, inputPath: path).write { responder in
      try responder.within(
        GeoDocument(path: path, options: .polygons), named: DrawnArea.name(ofFile: path, holding: "the polygons"))
    }
    return .done
  }
}
