import PlacesService

/// What a command takes and does. Parsing, help and completions all come from this.
struct Command: Sendable {
  let name: String
  /// The operands as help shows them.
  var operands = ""
  let summary: String
  var details = ""
  /// Words that can be completed as the first operand.
  var verbs: [String] = []
  var takesFiles = false
  let options: [AnyOption]
  let run: @Sendable (Invocation) async throws -> ExitStatus

  var takesPlace: Bool { operands.contains("PLACE") }

  static let all: [Command] = [
    .ingest, .import, .near, .view, .along, .within, .search, .show, .where, .serve, .streets, .site, .locations,
    .saved, .lists,
    .extract, .info, .remove, .removePlace, .removeWiki, .upgrade, .completions,
  ]
}

extension AnyOption {
  static let database = TextOption(
    "db", .path(placeholder: "FILE"), "The database (default: PLACESDB, or places.db in your data folder)")
  static let showHelp = Flag("help", "Show this help")

  var flag: String { "--" + name }

  var usage: String {
    switch syntax {
    case .none: flag
    case .distance: "\(flag) DISTANCE"
    case .wholeNumber: "\(flag) N"
    case .count: "\(flag) N|all"
    case .optionalText(let placeholder, _): "\(flag) [\(placeholder)]"
    case .list: "\(flag) LIST"
    case .place: "\(flag) PLACE"
    case .text(let placeholder), .path(let placeholder): "\(flag) \(placeholder)"
    case .choice(let choices): "\(flag) \(choices.count > 4 ? name.uppercased() : choices.joined(separator: "|"))"
    }
  }
}

enum ExitStatus: Int32 {
  case done = 0
  case failed = 1
  case wrongUsage = 2
  case partlyDone = 3
}

struct UsageError: Error, Equatable, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}
