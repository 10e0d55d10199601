import Foundation
import PlacesDB

/// A command's arguments, checked against its declaration.
struct Invocation: Sendable {
  private(set) var operands: [String] = []
  private var values: [String: [String]] = [:]

  /// Only two dashes start an option, so negative numbers and titles such as `-up` need no `--` before them.
  init(_ arguments: some Sequence<String>, for command: Command) throws {
    var rest = Array(arguments)[...]
    while let argument = rest.popFirst() {
      if argument == "--" {
        operands += rest
        break
      }
      let name = argument.drop { $0 == "-" }.prefix { $0 != "=" }
      let looksLikeOption = command.options.contains { $0.name == name || name.count == 1 && $0.name.hasPrefix(name) }
      guard argument.hasPrefix("--") || argument.hasPrefix("-") && looksLikeOption
      else {
        operands.append(argument)
        continue
      }
      guard let option = command.options.first(where: { $0.name == name }), argument.hasPrefix("--") else {
        let hint = suggestion(for: String(name), among: command.options.map(\.name)).map { "; did you mean --\($0)?" }
        throw UsageError("\(command.name) has no option \(argument.prefix { $0 != "=" })\(hint ?? "")")
      }
      let attached = argument.firstIndex(of: "=").map { String(argument[$0...].dropFirst()) }
      let following =
        option.value == .none || attached != nil || rest.first?.hasPrefix("--") == true ? nil : rest.popFirst()
      // As in `--radius 1.5 km`, without quotes.
      let unit =
        option.value == .text("DISTANCE") && ["m", "km", "mi", "ft"].contains(rest.first) ? rest.removeFirst() : ""
      values[option.name, default: []].append(try Self.checked(attached ?? following, for: option) + unit)
    }
  }

  private static func checked(_ value: String?, for option: Option) throws -> String {
    switch (option.value, value) {
    case (.none, nil): return ""
    case (.none, _): throw UsageError("\(option.flag) takes no value")
    case (_, nil), (.path, ""): throw UsageError("\(option.flag) needs a value: \(option.usage)")
    case (.choice(let choices), let value?) where !choices.contains(value.lowercased()):
      let hint = suggestion(for: value, among: choices).map { "; did you mean \($0)?" }
      throw UsageError("\(option.flag) takes \(choices.joined(separator: ", ")), not '\(value)'\(hint ?? "")")
    case (.choice, let value?): return value.lowercased()
    case (_, let value?): return value
    }
  }

  /// The operands as one phrase, so that a title or a pair of coordinates needs no quotes.
  var phrase: String? { operands.isEmpty ? nil : operands.joined(separator: " ") }

  func has(_ name: String) -> Bool { values[name] != nil }

  /// The last value, if the option was given more than once.
  func text(_ name: String) -> String? { values[name]?.last }

  /// All values of an option that may be repeated or hold a list.
  func list(_ name: String) -> [String] {
    (values[name] ?? []).flatMap { $0.split(separator: ",") }.map { String($0).trimmed }
  }

  func value<Value>(_ name: String, _ parse: (String) throws -> Value) throws -> Value? {
    try text(name).map { text in try asUsage(of: "--" + name) { try parse(text) } }
  }

  /// A positive number, or `all`.
  func count(_ name: String) throws -> Int? {
    try value(name) { text in
      guard let count = text == "all" ? Int.max : Int(text), count > 0 else {
        throw UsageError("--\(name) takes a whole number above zero or 'all', not '\(text)'")
      }
      return count
    }
  }

  func languages() throws -> [String] {
    let names = list("lang").map { $0.lowercased() }
    for name in names { try asUsage(of: "--lang") { try Wiki.validate(name: name) } }
    return names
  }

  func requiredPhrase(_ what: String) throws -> String {
    guard let phrase else { throw UsageError("\(what) is missing") }
    return phrase
  }

  /// Refuses more than one of these options; "" stands for the operands.
  func allowOne(of names: String...) throws {
    let given = names.filter { $0.isEmpty ? phrase != nil : has($0) }.map {
      $0.isEmpty ? "'\(phrase ?? "")'" : "--" + $0
    }
    guard given.count <= 1 else { throw UsageError("\(given[0]) and \(given[1]) cannot be used together") }
  }

  var databaseURL: URL {
    URL(fileURLWithPath: text("db") ?? environment("PLACESDB") ?? dataFolder + "/placesdb/places.db")
  }

  func database(_ access: PlacesDatabase.Access = .readOnly) throws -> PlacesDatabase {
    try PlacesDatabase(contentsOf: databaseURL, access: access)
  }
}

/// What the library calls invalid input is wrong usage when it was typed on the command line.
func asUsage<Value>(of subject: String? = nil, _ parse: () throws -> Value) throws -> Value {
  do {
    return try parse()
  } catch let error as PlacesError where error.code == .invalidInput || error.code == .limitExceeded {
    throw UsageError((subject.map(error.at) ?? error).description)
  }
}

/// The candidate that a slip of the fingers most likely stands for.
func suggestion(for typed: String, among candidates: [String]) -> String? {
  guard (1...40).contains(typed.count) else { return nil }
  let ranked = candidates.map { candidate in
    (
      candidate,
      distance: candidate.hasPrefix(typed) ? 0 : Array(typed.lowercased()).difference(from: Array(candidate)).count
    )
  }
  return ranked.filter { $0.distance <= max(2, typed.count / 2) }.min { $0.distance < $1.distance }?.0
}
