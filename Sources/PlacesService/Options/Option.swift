/// A named setting that users give as text. Parsing, help and completions all come from its declaration.
package struct Option: Sendable {
  package enum Value: Sendable, Equatable {
    case none
    case text(placeholder: String)
    /// It stands for `implied` when no value follows.
    case optionalText(placeholder: String, implied: String)
    case wholeNumber
    /// A positive number, or `all`.
    case count
    case distance
    case path(placeholder: String)
    case choice([String])
    /// Any of these, parted by commas.
    case list([String])
    case place
  }

  package let name: String
  package let value: Value
  package let help: String
  /// Whether each value counts when it is given several times, as a list's do.
  package let mayRepeat: Bool

  package init(_ name: String, _ value: Value = .none, _ help: String, mayRepeat: Bool = false) {
    let isList = if case .list = value { true } else { value == .text(placeholder: "LIST") }
    self.mayRepeat = mayRepeat || isList
    self.name = name
    self.value = value
    self.help = help
  }
}
