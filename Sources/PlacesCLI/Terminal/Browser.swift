import Foundation
import PlacesService

enum Browser {
  #if os(macOS)
    private static let opener = "open"
  #else
    private static let opener = "xdg-open"
  #endif

  /// Opens the address without waiting, since the opener may last as long as the browser.
  static func open(_ address: String) {
    let program = environment("BROWSER") ?? opener
    // The address holds the token, and standard error is often logged.
    @Sendable func complain() { Terminal.say("\(program) could not open a browser. Open the last address yourself.") }
    let process = Process()
    process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    process.arguments = [program, address]
    process.standardOutput = FileHandle.nullDevice
    process.standardError = FileHandle.nullDevice
    process.terminationHandler = { if $0.terminationStatus != 0 { complain() } }
    do { try process.run() } catch { complain() }
  }
}
