import Foundation
import PlacesCommon
import PlacesDB
import PlacesInput
import PlacesParsing
import PlacesService

/// A command's arguments, checked against its declaration.
struct Invocation: Sendable {
  private(set) var operands: [String] = []
  private(set) var options = OptionValues()
  private let command: Command

  /// Only two dashes start an option, so negative numbers and titles such as `-up` need no `--` before them.
  init(_ arguments: some Sequence<String>, for command: Command) throws {
    self.command = command
    var rest = Array(arguments)[...]
    while let argument = rest.popFirst() {
      if argument == "--" {
        operands += rest
        break
      }
      guard let option = try Self.option(named: argument, of: command) else {
        operands.append(argument)
        continue
      }
      let attached = argument.firstIndex(of: "=").map { String(argument[$0...].dropFirst()) }
      let value = try Self.takeValue(of: option, attached: attached, from: &rest)
      if options.wouldDrop(for: option, by: value) {
        Terminal.say("\(option.flag) is given again; the last one counts.")
      }
      try options.add(value, for: option)
    }
  }

  /// `nil` for an operand.
  private static func option(named argument: String, of command: Command) throws -> AnyOption? {
    let name = String(argument.drop { $0 == "-" }.prefix { $0 != "=" })
    let meant = command.option(alsoCalled: name)
    let looksLikeOption =
      meant != nil || command.options.contains { $0.name == name || name.count == 1 && $0.name.hasPrefix(name) }
    guard argument.hasPrefix("--") || argument.hasPrefix("-") && looksLikeOption else { return nil }
    guard let option = command.options.first(where: { $0.name == name }), argument.hasPrefix("--") else {
      let hint = (meant ?? name.likeliest(of: command.options.map(\.name))).map { "; did you mean --\($0)?" }
      throw UsageError("\(command.name) has no option \(argument.prefix { $0 != "=" })\(hint ?? "")")
    }
    return option
  }

  private static func takeValue(of option: AnyOption, attached: String?, from rest: inout ArraySlice<String>) throws
    -> String
  {
    guard option.syntax != .none else {
      guard attached == nil else { throw UsageError("\(option.flag) takes no value") }
      return ""
    }
    let missing = UsageError("\(option.flag) needs a value: \(option.usage)")
    guard let value = attached ?? (rest.first?.hasPrefix("--") == true ? nil : rest.popFirst()) else {
      guard case .optionalText(_, let implied) = option.syntax else { throw missing }
      return implied
    }
    if case .path = option.syntax, value.isEmpty { throw missing }
    // As in `--radius 1.5 km`, without quotes.
    let hasLooseUnit = option.syntax == .distance && rest.first.flatMap(Distance.Unit.init(rawValue:)) != nil
    return hasLooseUnit ? value + rest.removeFirst() : value
  }

  /// The operands as one phrase, so that a title or a pair of coordinates needs no quotes.
  var phrase: String? { operands.isEmpty ? nil : operands.joined(separator: " ") }

  func requiredPhrase(_ what: String) throws -> String {
    guard let phrase else { throw UsageError("\(what) is missing") }
    return phrase
  }

  func place() throws -> Place? {
    guard let phrase else { return nil }
    guard URL(fileURLWithPath: phrase).pathExtension.isEmpty || !FileManager.default.fileExists(atPath: phrase) else {
      let uses = [(AnyOption.feed, "a list of places"), (.along, "a route"), (.within, "polygons")]
        .filter { option, _ in command.options.contains { $0.name == option.name } }
        .map { option, content in "\(option.flag) before \(content)" }
      throw UsageError("'\(phrase)' is a file" + (uses.isEmpty ? "" : "; put " + uses.joined(separator: ", or ")))
    }
    return try asUsage { try Place(parsing: phrase) }
  }

  /// Refuses more than one of these options.
  func allowOne(of exclusive: AnyOption...) throws { try refuseSeveral(flags(among: exclusive)) }

  /// Refuses more than one of the operands and these options.
  func allowOperands(or exclusive: AnyOption...) throws {
    try refuseSeveral((phrase.map { ["'\($0)'"] } ?? []) + flags(among: exclusive))
  }

  private func flags(among candidates: [AnyOption]) -> [String] { candidates.filter(options.has).map(\.flag) }

  private func refuseSeveral(_ given: [String]) throws {
    guard given.count <= 1 else { throw UsageError("\(given[0]) and \(given[1]) cannot be used together") }
  }

  /// Only a long feed fills it. It holds all the nodes of a million articles, and the best of their records.
  private static let cacheBytes = 48 << 20
  /// Some commands open the database twice.
  private static let hasToldOfFormat = Locked(false)

  /// Suggested commands repeat this one's database, and the file of its places or its area.
  ///
  /// `inputPath` names that file if neither `--along` nor `--within` does.
  func advice(inputPath: String? = nil) -> Advice {
    Advice(
      databasePath: options[.database], inputPath: inputPath ?? options[.along] ?? options[.within],
      columns: options.text(of: .columns))
  }

  var databaseURL: URL {
    URL(fileURLWithPath: options[.database] ?? DefaultPath.database)
  }

  func database(_ access: PlacesDatabase.Access = .readOnly) throws -> PlacesDatabase {
    // The default folder holds where the user lives and goes, and an earlier release made it readable to all.
    if databaseURL.deletingLastPathComponent().path == DefaultPath.folder { chmod(DefaultPath.folder, 0o700) }
    var configuration = PlacesDatabase.Configuration()
    configuration.cacheBytes = Self.cacheBytes
    let database = try PlacesDatabase(contentsOf: databaseURL, access: access, configuration: configuration)
    if access == .readOnly, let notice = try database.olderFormatNotice(),
      !Self.hasToldOfFormat.withLock({ exchange(&$0, with: true) })
    {
      Terminal.tell(notice)
    }
    return database
  }

  /// For changes, but without making a file where there is none.
  func existingDatabase() throws -> PlacesDatabase {
    try database(fileSize(databaseURL.path) > 0 ? .readWrite : .readOnly)
  }
}

/// What the library calls invalid input is wrong usage when it was typed on the command line.
func asUsage<Value>(_ parse: () throws -> Value) throws -> Value {
  do {
    return try parse()
  } catch let error as PlacesError where error.code == .invalidInput || error.code == .limitExceeded {
    throw UsageError(error.description)
  }
}

extension OptionValues {
  func refuse(_ dependents: [AnyOption], without needed: AnyOption) throws {
    guard !has(needed), let option = dependents.first(where: has) else { return }
    throw UsageError("\(option.flag) goes with \(needed.flag)")
  }
}
