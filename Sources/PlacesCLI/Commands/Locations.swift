import PlacesDB
import PlacesExport
import PlacesParsing
import PlacesService

extension Command {
  static let locations = Command(
    name: "locations", operands: "[add PLACE | rename PLACE | remove PLACE]",
    summary: "List, add, rename or remove the places that ingest fetches",
    details: """
      \(Help.place) A removed location keeps its articles, and no feed brings it back. A route, a box or polygons are \
      removed by the name that the list shows. The JSON is a feed that --feed reads.

        placesdb locations add 35.01 135.77 --name Kyoto
      """, verbs: ["add", "rename", "remove"],
    options: [.givenName.described(as: "With add or rename: what to call it"), .overviewFormat, .database]
  ) { invocation in
    let text = invocation.object
    switch try invocation.verb(among: [.add, .rename, .remove], on: "PLACE") {
    case nil, .move:
      let overview = try LocationsOverview(invocation.database())
      try invocation.print(
        overview, hint: overview.statuses.isEmpty ? "Add one with `placesdb locations add PLACE`." : nil)
    case .add: try addLocation(text, invocation)
    case .rename:
      let name = try invocation.newName()
      let database = try invocation.existingDatabase()
      let location = try database.resolve(asUsage { try Place(parsing: text) }, notify: Terminal.tell)
      try database.renameLocation(at: location.coordinate, to: name)
      Terminal.say("Renamed \(location) to \(name).")
    case .remove:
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
    let location = Location(name: invocation.options[.givenName] ?? found.name, coordinate: found.coordinate)
    try database.addLocation(location)
    Terminal.say("Added \(location.nameAndPosition). `placesdb ingest` fetches its articles.")
  }
}
