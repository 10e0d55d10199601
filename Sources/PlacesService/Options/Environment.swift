import PlacesDB

/// A variable that is set and not empty.
package func environment(_ name: String) -> String? {
  ProcessInfo.processInfo.environment[name].flatMap { $0.isEmpty ? nil : $0 }
}

/// Where the user's files are kept unless they name others.
package enum DefaultPath {
  package static var folder: String {
    let home = environment("HOME") ?? URL.homeDirectory.path
    #if os(macOS)
      return home + "/Library/Application Support/placesdb"
    #else
      return (environment("XDG_DATA_HOME") ?? home + "/.local/share") + "/placesdb"
    #endif
  }

  package static var database: String { environment("PLACESDB") ?? folder + "/places.db" }
}
