import PlacesDB

extension Command {
  static let upgrade = Command(
    name: "upgrade", summary: "Bring the database to the current format",
    details: """
      Queries read an older format as it is, and any change upgrades it first, so this is only needed for a file that \
      will be read-only from now on. Earlier releases of placesdb cannot open the file afterwards.
      """, options: [.database]
  ) { invocation in
    if let phrase = invocation.phrase { throw UsageError("upgrade takes no '\(phrase)'; name a database with --db") }
    let database = try invocation.existingDatabase()
    let earlier = try database.formatVersion()
    guard earlier < PlacesDatabase.currentFormatVersion else {
      Terminal.say("\(database.url.path) already has format \(earlier).")
      return .done
    }
    try database.upgrade()
    Terminal.say("Upgraded \(database.url.path) from format \(earlier) to \(PlacesDatabase.currentFormatVersion).")
    return .done
  }
}
