import Foundation
import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesService

/// Results go to standard output, and everything else to standard error.
enum Terminal {
  /// The width of standard output, if it is a terminal or `COLUMNS` is set.
  static var width: Int? { width(of: STDOUT_FILENO) }

  static func width(of descriptor: Int32) -> Int? {
    if let columns = environment("COLUMNS").flatMap({ Int($0) }), (20...10_000).contains(columns) {
      return columns
    }
    var size = winsize()
    return ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col >= 20 ? Int(size.ws_col) : nil
  }

  static func print(_ text: String) throws {
    let output = Output.standard()
    try output.write(text)
    try output.finish()
  }

  /// Messages quote files and servers, so they are made safe to show.
  static func say(_ lines: String...) { send(lines.map { $0.printable + "\n" }.joined()) }

  static func say(_ notices: [Notice], with advice: Advice = Advice()) {
    for line in notices.flatMap(advice.lines) { say(line) }
  }

  static func tell(_ notice: Notice) { say([notice]) }

  /// To standard error. If that fails, there is nowhere to say so.
  static func send(_ text: String) {
    try? Array(text.utf8).withUnsafeBytes { try writeAll($0, to: STDERR_FILENO, named: "standard error") }
  }
}
