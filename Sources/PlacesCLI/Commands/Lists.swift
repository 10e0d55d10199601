import PlacesDB
import PlacesService

/// What `locations` or `saved` was asked to do.
enum ListAction {
  case list
  case add(String)
  case remove(String)
}

extension Invocation {
  /// `hint` is for people, and so goes with the table only.
  func print(_ overview: some Overview, hint: String? = nil) throws {
    let format = try options[.overviewFormat] ?? .table
    try Terminal.print(format.render(overview, width: Terminal.width))
    if format == .table, let hint { try Terminal.print(hint + "\n") }
  }

  func listAction(on what: String) throws -> ListAction {
    guard let verb = operands.first, operands != ["list"] else { return .list }
    guard verb == "add" || verb == "remove" else {
      let hint = verb.likeliest(of: ["add", "remove"]).map { "; did you mean \($0)?" }
      throw UsageError("'\(verb)' is neither add nor remove\(hint ?? "")")
    }
    guard operands.count > 1 else { throw UsageError("the \(what) to \(verb) is missing") }
    let subject = operands.dropFirst().joined(separator: " ")
    return verb == "add" ? .add(subject) : .remove(subject)
  }
}
