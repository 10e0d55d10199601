import Foundation
import PlacesDB
import PlacesExport
import PlacesServer
import PlacesService

extension AnyOption {
  static let output = TextOption(
    "output", .path(placeholder: "FILE"), "Write to a file, in the format of its extension")
}

/// Where a command's articles go, and in which format.
struct Destination {
  static let options: [AnyOption] = [.reportFormat, .fields, .output, .withText, .database]

  private let invocation: Invocation
  private let inputPath: String?
  private let options: QueryOptions
  private let format: ReportFormat
  private let file: URL?

  /// `inputPath` is the file of a route, of polygons or of places, which the output must not replace.
  init(_ invocation: Invocation, inputPath: String? = nil) throws {
    let file = try invocation.outputFile(sparing: inputPath)

    self.invocation = invocation
    self.inputPath = inputPath
    options = try QueryOptions(invocation.options)
    format = try ReportFormat.chosen(
      by: invocation.options, answering: options, for: file, tableWidth: file == nil ? Terminal.width : nil)
    self.file = file
    guard !format.isBinary || file != nil || isatty(STDOUT_FILENO) == 0 else {
      throw UsageError("\(format.name) is not text; write it to a file with --output")
    }
  }

  /// Opens the database, writes what the body asks of it, and then tells the user whatever else there is to know.
  func write(_ body: (Responder) throws -> Void) throws {
    let database = try invocation.database()
    let advice = invocation.advice(inputPath: inputPath)

    let output = try file.map(Output.file) ?? .standard()
    output.draftPath.map(removeOnSignal)
    let writer = ReportWriter(format, output: output)
    let responder = try Responder(options, database: database, writer: writer) { Terminal.say([$0], with: advice) }
    try body(responder)
    let notices = try responder.finish()
    if let file {
      let placeCount = writer.summary.reportCount
      let places = placeCount <= 1 || writer.summary.isOfLists ? "" : " for \(placeCount.counting("place"))"
      let content = options.counting == nil ? writer.articleCount.counting("article") : "the counts"
      Terminal.say("Wrote \(content)\(places) to \(file.relativePath).")
    }
    Terminal.say(notices, with: advice)
  }
}

extension Invocation {
  /// The file that `--output` names, or `nil` for standard output. It may be neither the database nor the input.
  func outputFile(sparing inputPath: String?) throws -> URL? {
    guard let path = options[.output], path != "-" else { return nil }
    let file = URL(fileURLWithPath: path)
    let sources = [databaseURL, inputPath.map(URL.init(fileURLWithPath:))].compactMap { $0 }
    for source in sources where source.resolvingSymlinksInPath() == file.resolvingSymlinksInPath() {
      throw UsageError("--output would replace \(source.path), which this command reads; choose another name")
    }
    return file
  }
}
