import PlacesDB

extension Command {
  static let upgrade = Command(
    name: "upgrade", summary: "Bring the database to the current format, and its kinds to the current rules",
    details: """
      It fetches nothing. Until then, every command that reads an older format upgrades a temporary copy, and any change \
      upgrades the file first. Earlier releases of placesdb cannot open the file afterwards.
      """, options: [.database]
  ) { invocation in
    if let phrase = invocation.phrase { throw UsageError("upgrade takes no '\(phrase)'; name a database with --db") }
    let database = try invocation.existingDatabase()
    let earlier = try database.formatVersion()
    guard try database.needsUpgrade() else {
      Terminal.say("\(database.url.path) already has format \(earlier), and its kinds are current.")
      return .done
    }
    try database.upgrade()
    let current = PlacesDatabase.currentFormatVersion
    Terminal.say(
      earlier < current
        ? "Upgraded \(database.url.path) from format \(earlier) to \(current)."
        : "Worked out the kinds in \(database.url.path) again.")
    return .done
  }
}
