import PlacesCommon
import PlacesDB
import PlacesService

/// What `locations`, `saved` or `lists` was asked to do. Each knows some of these.
enum Verb: String {
  case add, remove, rename, move
}

extension AnyOption {
  static let givenName = TextOption("name", .text(placeholder: "NAME"), "What to call it")
  static let force = Flag("force", "")
}

extension Invocation {
  /// `hint` is for people, and so goes with the table only.
  func print(_ overview: some Overview, hint: String? = nil) throws {
    let format = try options[.overviewFormat] ?? .table
    try Terminal.print(format.render(overview, width: Terminal.width))
    if format == .table, let hint { try Terminal.print(hint + "\n") }
  }

  /// The first operand, or `nil` if the command is only to list. `what` is the verb's object, as help shows it.
  func verb(among verbs: [Verb], on what: String?) throws -> Verb? {
    guard let word = operands.first, operands != ["list"] else { return nil }
    let words = verbs.map(\.rawValue)
    guard let verb = Verb(rawValue: word), verbs.contains(verb) else {
      let hint = word.likeliest(of: words).map { "; did you mean \($0)?" }
      throw UsageError("'\(word)' is none of \(words.joined(separator: ", "))\(hint ?? "")")
    }
    if let what, operands.count == 1 { throw UsageError("the \(what) to \(word) is missing") }
    return verb
  }

  /// The operands after the verb, as one phrase.
  var object: String { operands.dropFirst().joined(separator: " ") }

  /// Refuses options that mean nothing unless the verb is one of these.
  func allow(_ dependents: AnyOption..., with verbs: Verb...) throws {
    guard !verbs.contains(where: { $0.rawValue == operands.first }), let option = dependents.first(where: options.has)
    else { return }
    throw UsageError("\(option.flag) goes with \(verbs.map(\.rawValue).joined(separator: " or "))")
  }

  func newName() throws -> String {
    guard let name = options[.givenName] else { throw UsageError("--name NAME is missing") }
    return name
  }
}
