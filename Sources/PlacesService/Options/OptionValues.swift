import PlacesDB
import PlacesInput

/// The options that a user gave, as text. Each error blames its option, which a front end names in its own way.
package struct OptionValues: Sendable {
  private var texts: [String: [String]] = [:]

  package init() {}

  /// `text` is empty for an option that takes no value.
  package mutating func add(_ text: String, for option: Option) throws {
    guard case .choice(let choices) = option.value else { return texts[option.name, default: []].append(text) }
    guard choices.contains(text.lowercased()) else {
      let hint = text.likeliest(of: choices).map { "; did you mean \($0)?" } ?? ""
      throw PlacesError(.invalidInput, "it takes \(choices.joined(separator: ", ")), not '\(text)'\(hint)").blaming(
        option: option.name)
    }
    texts[option.name, default: []].append(text.lowercased())
  }

  /// Whether this value would take the place of another.
  package func wouldDrop(for option: Option, by text: String) -> Bool {
    !option.mayRepeat && self.text(option.name).map { $0 != text && $0 != text.lowercased() } == true
  }

  package func has(_ name: String) -> Bool { texts[name] != nil }

  /// The last value, if the option was given more than once.
  package func text(_ name: String) -> String? { texts[name]?.last }

  /// All values of an option that may be repeated or hold a list.
  package func list(_ name: String) -> [String] {
    (texts[name] ?? []).flatMap { $0.split(separator: ",") }.map { String($0).trimmed }
  }

  package func value<Value>(_ name: String, _ parse: (String) throws -> Value) throws -> Value? {
    try blaming(name) { try text(name).map(parse) }
  }

  /// One for each time that the option was given.
  func values<Value>(_ name: String, _ parse: (String) throws -> Value) throws -> [Value] {
    try blaming(name) { try (texts[name] ?? []).map(parse) }
  }

  package func distance(_ name: String) throws -> Distance? { try value(name, Distance.init(parsing:)) }

  /// Zero or more.
  package func wholeNumber(_ name: String) throws -> Int? {
    try value(name) { text in
      guard let number = Int(text), number >= 0 else {
        throw PlacesError(.invalidInput, "it takes a whole number of zero or more, not '\(text)'")
      }
      return number
    }
  }

  /// A positive number, or `all`.
  package func count(_ name: String) throws -> Int? {
    try value(name) { text in
      guard let count = text == "all" ? Int.max : Int(text), count > 0 else {
        throw PlacesError(.invalidInput, "it takes a whole number above zero or 'all', not '\(text)'")
      }
      return count
    }
  }

  func kinds(_ name: String) throws -> Set<ArticleKind> {
    guard text(name)?.last != "," else {
      throw PlacesError(.invalidInput, "write the list without spaces, as museum,castle").blaming(option: name)
    }
    // An empty list would pass everything.
    let names = has(name) && list(name).isEmpty ? [""] : list(name)
    return try blaming(name) { Set(try names.map(ArticleKind.init(parsing:))) }
  }

  package func columns() throws -> ColumnChoice? { try value(ColumnChoice.option.name, ColumnChoice.init(parsing:)) }

  package func languages() throws -> [String] {
    let names = list("lang").map { $0.lowercased() }
    try blaming("lang") { try names.forEach(Wiki.validate) }
    return names
  }

  private func blaming<Value>(_ name: String, _ parse: () throws -> Value) throws -> Value {
    do {
      return try parse()
    } catch let error as PlacesError {
      throw error.blaming(option: name)
    }
  }
}
