import PlacesDB
import PlacesExport
import PlacesInput
import PlacesService

extension AnyOption {
  fileprivate static let locationName = TextOption("name", .text(placeholder: "NAME"), "With add: what to call it")
}

extension Command {
  static let locations = Command(
    name: "locations", operands: "[add PLACE | remove PLACE]",
    summary: "List, add or remove the places that ingest fetches",
    details: """
      \(Help.place) A removed location keeps its articles, and no feed brings it back. A route, a box or polygons are \
      removed by the name that the list shows. The JSON is a feed that --feed reads.

        placesdb locations add 35.01 135.77 --name Kyoto
      """, verbs: ["add", "remove"],
    options: [.locationName, .overviewFormat, .database]
  ) { invocation in
    switch try invocation.listAction(on: "PLACE") {
    case .list:
      let overview = try LocationsOverview(invocation.database())
      try invocation.print(
        overview, hint: overview.statuses.isEmpty ? "Add one with `placesdb locations add PLACE`." : nil)
    case .add(let text): try addLocation(text, invocation)
    case .remove(let text):
      let name = try asUsage { try invocation.existingDatabase().removeFromIngests(typed: text) }
      Terminal.say("Removed \(name). Its articles stay.")
    }
    return .done
  }

  private static func addLocation(_ text: String, _ invocation: Invocation) throws {
    let place = try asUsage { try Place(parsing: text) }
    // Only a position can start a new database; anything else must be found in one.
    let database = try place.location == nil ? invocation.existingDatabase() : invocation.database(.readWrite)
    let found = try database.resolve(place, notify: Terminal.tell)
    let location = Location(name: invocation.options[.locationName] ?? found.name, coordinate: found.coordinate)
    try database.addLocation(location)
    Terminal.say("Added \(location.nameAndPosition). `placesdb ingest` fetches its articles.")
  }
}
