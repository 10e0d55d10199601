import Foundation
import PlacesDB
import PlacesFormats
import PlacesIngest

/// Where a command's articles go, and in which format.
struct Destination {
  private static let formatNames = ReportFormat.all().map(\.name)

  static let options = [
    Option("format", .choice(formatNames), formatNames.joined(separator: ", ") + " (default: table)"),
    Option("output", .path(placeholder: "FILE"), "Write to a file, in the format of its extension"),
    .database,
  ]

  private let invocation: Invocation
  private let inputPath: String?
  private let format: ReportFormat
  private let file: URL?

  /// `inputPath` is the file of a route or of places, which the output must not replace.
  init(_ invocation: Invocation, inputPath: String? = nil) throws {
    let file = invocation.options.text("output").flatMap { $0 == "-" ? nil : URL(fileURLWithPath: $0) }
    let formats = ReportFormat.all(tableWidth: file == nil ? Terminal.width : nil)
    let named = formats.first { $0.name == invocation.options.text("format") }
    guard let format = named ?? formats.first(where: { file.map($0.suits) ?? true }) else {
      throw UsageError("the name of \(file?.lastPathComponent ?? "") does not tell its format; add --format")
    }
    self.invocation = invocation
    self.inputPath = inputPath
    self.format = format
    self.file = file
    try file.map(checkReplaceable)
  }

  /// Opens the database, writes what the body asks of it, and then tells the user whatever else there is to know.
  func write(_ body: (inout Responder) throws -> Void) throws {
    let database = try invocation.database()
    let advice = Advice(databasePath: invocation.options.text("db"), inputPath: inputPath)
    Terminal.say(try database.notices(aboutLanguages: invocation.options.languages()), with: advice)

    let output = try file.map(Output.file) ?? .standard()
    output.draftPath.map(removeOnSignal)
    var responder = Responder(database: database, writer: try ReportWriter(format, output: output))
    try body(&responder)
    let notices = try responder.finish()
    if let file {
      let placeCount = responder.writer.summary.reportCount
      let places = placeCount == 1 ? "" : " for \(placeCount.counting("place"))"
      Terminal.say("Wrote \(responder.writer.articleCount.counting("article"))\(places) to \(file.relativePath).")
    }
    Terminal.say(notices, with: advice)
  }

  private func checkReplaceable(_ file: URL) throws {
    let sources = [invocation.databaseURL, inputPath.map(URL.init(fileURLWithPath:))].compactMap { $0 }
    for source in sources where source.resolvingSymlinksInPath() == file.resolvingSymlinksInPath() {
      throw UsageError("--output would replace \(source.path), which this command reads; choose another name")
    }
    if fileSize(file.path) > 0, (try? PlacesDatabase(contentsOf: file)) != nil {
      throw UsageError("--output would replace the database \(file.path); choose another name")
    }
  }
}
