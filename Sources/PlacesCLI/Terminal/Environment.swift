import Foundation

/// A variable that is set and not empty.
func environment(_ name: String) -> String? { getenv(name).flatMap { $0.pointee == 0 ? nil : String(cString: $0) } }

var dataFolder: String {
  let home = environment("HOME") ?? NSHomeDirectory()
  #if os(macOS)
    return home + "/Library/Application Support"
  #else
    return environment("XDG_DATA_HOME") ?? home + "/.local/share"
  #endif
}
