import PlacesDB
import PlacesService

extension AnyOption {
  fileprivate static let check = Flag("check", "Also read the whole file for damage; exit with 1 if there is any")
}

extension Command {
  static let info = Command(
    name: "info", summary: "Show what the database holds and covers",
    options: [.check, .overviewFormat, .database]
  ) { invocation in
    if let phrase = invocation.phrase { throw UsageError("info takes no '\(phrase)'; name a database with --db") }
    let database = try invocation.database()
    let isChecked = invocation.options[.check]
    let faults = isChecked ? try database.check() : []
    guard faults.isEmpty else {
      for fault in faults { Terminal.say(fault) }
      throw PlacesError(.damaged, "\(database.url.path) failed the check; restore a copy, or ingest into a new file")
    }
    try invocation.print(DatabaseOverview(database, isChecked: isChecked))
    return .done
  }
}
