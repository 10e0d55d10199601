import PlacesDB
import PlacesFormats

extension Option {
  static let tableOrJSON = Option("format", .choice(["table", "json"]), "How to print (default: table)")
}

extension Invocation {
  var wantsJSON: Bool { text("format") == "json" }

  /// The change that `locations` or `saved` was asked for, or `nil` to list.
  func listChange(of what: String) throws -> (isAdding: Bool, subject: String)? {
    guard let verb = operands.first, operands != ["list"] else { return nil }
    guard verb == "add" || verb == "remove" else {
      throw UsageError(
        "'\(verb)' is neither add nor remove"
          + (suggestion(for: verb, among: ["add", "remove"]).map { "; did you mean \($0)?" } ?? ""))
    }
    guard operands.count > 1 else { throw UsageError("the \(what) to \(verb) is missing") }
    return (verb == "add", operands.dropFirst().joined(separator: " "))
  }
}
