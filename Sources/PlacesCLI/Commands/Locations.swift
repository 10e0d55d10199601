import PlacesDB
import PlacesFormats

extension Command {
  static let locations = Command(
    name: "locations", operands: "[add PLACE | remove PLACE]",
    summary: "List, add or remove the places that ingest fetches",
    details: """
      \(placeHelp) A removed location keeps its articles, and no feed brings it back. The JSON is a feed that --feed reads.

        placesdb locations add 35.01 135.77 --name Kyoto
      """, verbs: ["add", "remove"],
    options: [Option("name", .text("NAME"), "With add: what to call it"), .tableOrJSON, .database]
  ) { invocation in
    guard let (isAdding, text) = try invocation.listChange(of: "PLACE") else {
      let statuses = try invocation.database().locationStatuses()
      try Terminal.print(
        invocation.wantsJSON ? "\(JSON(fields: [("locations", JSON(statuses.map(\.json)))]))\n" : statuses.table)
      return .done
    }
    let place = try asUsage { try Place(parsing: text) }
    // Only a position can start a new database; anything else must be found in one.
    if case .position = place, isAdding {} else { _ = try invocation.database() }
    let database = try invocation.database(.readWrite)
    let found = try database.resolve(place)
    if isAdding {
      let location = Location(name: invocation.text("name") ?? found.name, coordinate: found.coordinate)
      try database.addLocation(location)
      Terminal.say(
        "Added \(location.name.map { "\($0) at " } ?? "")\(location.coordinate). `placesdb ingest` fetches its articles."
      )
    } else {
      Terminal.say("Removed \(try database.removeLocation(at: found.coordinate)). Its articles stay.")
    }
    return .done
  }
}

extension LocationStatus {
  var json: JSON {
    JSON(fields: [
      ("name", JSON(location.name)), ("lat", JSON(location.coordinate.latitude)),
      ("long", JSON(location.coordinate.longitude)),
      ("radius_m", JSON(meters: radius)), ("coverage", JSON(coverage.rawValue)), ("covered_since", JSON(coveredSince)),
    ])
  }
}

extension [LocationStatus] {
  var table: String {
    guard !isEmpty else { return "No locations are stored. Add one with `placesdb locations add PLACE`.\n" }
    return TextGrid(
      columns: [
        ("Location", .elastic), ("Position", .left), ("Radius", .right), ("Coverage", .left), ("Since", .left),
      ],
      rows: map {
        [
          $0.location.description, $0.location.coordinate.description, $0.radius.description, $0.coverage.rawValue,
          $0.coveredSince?.minuteText,
        ]
      }
    ).render(width: Terminal.width)
  }
}
