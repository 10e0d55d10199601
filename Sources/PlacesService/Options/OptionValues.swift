import PlacesCommon
import PlacesDB

/// The options that a user gave, each parsed when it is read.
///
/// An error blames its option, which a front end names in its own way.
package struct OptionValues: Sendable {
  private var texts: [String: [String]] = [:]

  package init() {}

  /// `text` is empty for a flag.
  package mutating func add(_ text: String, for option: AnyOption) throws {
    guard case .choice(let choices) = option.syntax else { return texts[option.name, default: []].append(text) }
    guard choices.contains(text.lowercased()) else {
      throw PlacesError.noChoice(text, among: choices).blaming(option: option.name)
    }
    texts[option.name, default: []].append(text.lowercased())
  }

  /// Adds a value as a program gives it, which for a flag says whether it is set. `nil` is the bare name.
  package mutating func set(_ option: AnyOption, to text: String?) throws {
    guard option.syntax == .none else {
      guard !wouldDrop(for: option, by: text ?? "") else { throw option.refusal("it is given twice") }
      return try add(text ?? "", for: option)
    }
    switch text?.lowercased() {
    case nil, "1", "true": try add("", for: option)
    case "0", "false": break
    default: throw option.refusal("it takes 1, 0, true or false")
    }
  }

  /// Whether this value would take the place of another.
  package func wouldDrop(for option: AnyOption, by text: String) -> Bool {
    !option.mayRepeat && self.text(of: option).map { $0 != text && $0 != text.lowercased() } == true
  }

  package func has(_ option: AnyOption) -> Bool { texts[option.name] != nil }

  /// What was last typed for the option.
  package func text(of option: AnyOption) -> String? { texts[option.name]?.last }

  package subscript(flag: Flag) -> Bool { has(flag) }

  package subscript(option: TextOption) -> String? { text(of: option) }

  /// `nil` if the option was not given.
  package subscript<Value>(option: Option<Value>) -> Value? {
    get throws { try blaming(option) { try texts[option.name].map(option.parse) } }
  }

  /// For a value that takes more than the option's own text to make.
  package func value<Value>(of option: TextOption, _ make: (String) throws -> Value) throws -> Value? {
    try blaming(option) { try self[option].map(make) }
  }

  func blaming<Value>(_ option: AnyOption, _ parse: () throws -> Value) throws -> Value {
    do {
      return try parse()
    } catch let error as PlacesError {
      throw error.blaming(option: option.name)
    }
  }
}
