import PlacesCommon
import PlacesDB
import PlacesParsing

/// A named setting that users give as text, whatever its type. Parsing, help and completions all come from this.
///
/// Declare each option once, as a static member of this class. Swift then finds `.radius` both in a command's list of
/// options and in `values[.radius]`, where it has its own type.
///
/// All options are immutable. Their `Sendable` is unchecked only because Swift checks no class that has subclasses.
package class AnyOption: @unchecked Sendable {
  /// What follows the option's name.
  package enum Syntax: Sendable, Equatable {
    case none
    case text(placeholder: String)
    /// The option stands for `implied` when no value follows.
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
  package let syntax: Syntax
  package let help: String
  /// Whether each value counts when the option is given several times, as a list's do.
  package let mayRepeat: Bool

  fileprivate init(name: String, syntax: Syntax, help: String, mayRepeat: Bool) {
    self.name = name
    self.syntax = syntax
    self.help = help
    self.mayRepeat = mayRepeat
  }

  /// This option as one command or route presents it. Its value is still read through the original.
  package func described(as help: String, syntax: Syntax? = nil, mayRepeat: Bool? = nil) -> AnyOption {
    AnyOption(name: name, syntax: syntax ?? self.syntax, help: help, mayRepeat: mayRepeat ?? self.mayRepeat)
  }

  /// An error about what the user gave for this option.
  package func refusal(_ reason: String) -> PlacesError { PlacesError(.invalidInput, reason).blaming(option: name) }
}

/// An option without a value, which is given or not.
package final class Flag: AnyOption, @unchecked Sendable {
  package init(_ name: String, _ help: String) { super.init(name: name, syntax: .none, help: help, mayRepeat: false) }
}

/// An option whose text is its value, so that reading it cannot fail.
package final class TextOption: AnyOption, @unchecked Sendable {
  package init(_ name: String, _ syntax: Syntax, _ help: String) {
    super.init(name: name, syntax: syntax, help: help, mayRepeat: false)
  }
}

/// An option whose text is parsed into a `Value`.
package final class Option<Value>: AnyOption, @unchecked Sendable {
  /// Is given one text or more: one for each time that the option was given.
  let parse: @Sendable ([String]) throws -> Value

  /// An option of which the last text counts.
  package init(_ name: String, _ syntax: Syntax, _ help: String, parse: @escaping @Sendable (String) throws -> Value) {
    self.parse = { try parse($0.last ?? "") }
    super.init(name: name, syntax: syntax, help: help, mayRepeat: false)
  }

  /// An option that may be repeated, and of which every text counts.
  package init(
    _ name: String, _ syntax: Syntax, _ help: String, parseAll: @escaping @Sendable ([String]) throws -> Value
  ) {
    parse = parseAll
    super.init(name: name, syntax: syntax, help: help, mayRepeat: true)
  }

  /// An option that takes one of these values, by its name.
  package convenience init(_ name: String, choices: [Value], named label: (Value) -> String, _ help: String)
  where Value: Sendable {
    let labels = choices.map(label)
    self.init(
      name, .choice(labels), help,
      parse: { text in
        guard let index = labels.firstIndex(of: text) else { throw PlacesError.noChoice(text, among: labels) }
        return choices[index]
      })
  }
}

extension Option<Distance> {
  package static func distance(_ name: String, _ help: String) -> Option {
    Option(name, .distance, help, parse: Distance.init(parsing:))
  }
}

extension Option<Int> {
  /// Zero or more.
  package static func wholeNumber(_ name: String, _ help: String, syntax: Syntax = .wholeNumber) -> Option {
    Option(name, syntax, help, parse: { try number($0, atLeast: 0, range: "of zero or more") })
  }

  package static func positiveNumber(_ name: String, _ help: String) -> Option {
    Option(name, .wholeNumber, help, parse: { try number($0, atLeast: 1, range: "above zero") })
  }

  /// A positive number, or `all`.
  package static func count(_ name: String, _ help: String, syntax: Syntax = .count) -> Option {
    Option(name, syntax, help, parse: { try $0 == "all" ? .max : number($0, atLeast: 1, range: "above zero or 'all'") })
  }

  /// `range` tells the user which numbers are taken.
  private static func number(_ text: String, atLeast minimum: Int, range: String) throws -> Int {
    guard let number = Int(text), number >= minimum else {
      throw PlacesError(.invalidInput, "it takes a whole number \(range), not '\(text)'")
    }
    return number
  }
}

extension [AnyOption] {
  /// The option with a name. If there is none, the error's reason starts with `complaint`.
  package func named(_ name: String, as complaint: String) throws -> AnyOption {
    if let option = first(where: { $0.name == name }) { return option }
    let hint = name.likeliest(of: map(\.name)).map { "; did you mean \($0)?" } ?? ""
    throw PlacesError(.invalidInput, "\(complaint) '\(name.prefix(60))'\(hint)")
  }
}

extension [String] {
  /// The items of texts that are each a list parted by commas.
  package var listItems: [String] { flatMap { $0.split(separator: ",") }.map { String($0).trimmed } }
}
