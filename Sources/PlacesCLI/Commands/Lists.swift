import PlacesDB
import PlacesService

extension Command {
  static let lists = Command(
    name: "lists", operands: "[add NAME | rename NAME | remove NAME]",
    summary: "Show, make, rename or remove your lists",
    details: """
      `placesdb saved` has their entries. The first list is the default one, which remove only empties.

        placesdb lists rename Rome --name "Rome in May"
      """, verbs: ["add", "rename", "remove"],
    options: [
      .givenName.described(as: "With rename: the new name"),
      .force.described(as: "With remove: even if it has entries"),
      .overviewFormat, .database,
    ]
  ) { invocation in
    let verb = try invocation.verb(among: [.add, .rename, .remove], on: "NAME")
    try invocation.allow(.givenName, with: .rename)
    try invocation.allow(.force, with: .remove)
    let name = invocation.object
    switch verb {
    case .add:
      try invocation.database(.readWrite).addList(named: name)
      Terminal.say("There is now a list named \(name).")
    case .rename:
      try invocation.existingDatabase().renameList(named: name, to: invocation.newName())
      Terminal.say("Renamed \(name) to \(try invocation.newName()).")
    case .remove:
      let database = try invocation.existingDatabase()
      let count = try database.savedArticles(on: name).count
      guard count == 0 || invocation.options[.force] else {
        throw PlacesError(.conflict, "\(name) has \(count.counting("place")); --force removes them with their notes")
      }
      try database.removeList(named: name)
      Terminal.say("Removed \(name) and its \(count.counting("place")).")
    case .move, nil:
      try invocation.print(ListsOverview(invocation.database()))
    }
    return .done
  }
}
