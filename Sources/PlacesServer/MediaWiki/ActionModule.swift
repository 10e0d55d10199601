import PlacesCommon
import PlacesDB
import PlacesExport

/// Reads one module's parameters as MediaWiki does, with its errors and warnings. Names are given without the prefix.
struct ActionModule {
  static let maximumValueCount = 50
  /// Parts the values of a list that starts with it, since they may then hold a bar.
  private static let otherSeparator: Character = "\u{1f}"

  let request: ActionRequest
  let path: String
  let prefix: String

  var format: ActionFormat { request.format }

  func text(_ name: String) -> String? { request.use(prefix + name) }
  func has(_ name: String) -> Bool { text(name) != nil }
  func accept(_ names: [String]) { for name in names { _ = text(name) } }

  func choice(_ name: String, among choices: [String]) throws -> String? {
    guard let value = text(name) else { return nil }
    guard choices.contains(value) else {
      throw error("badvalue", "Unrecognized value for parameter \"\(prefix + name)\": \(value).")
    }
    return value
  }

  func values(_ name: String) throws -> [String]? {
    guard let text = text(name) else { return nil }
    let values = text.split(separator: text.first == Self.otherSeparator ? Self.otherSeparator : "|")
    guard values.count <= Self.maximumValueCount else {
      let limit = JSON(Self.maximumValueCount)
      throw error(
        "toomanyvalues", "Too many values supplied for parameter \"\(prefix + name)\". The limit is \(limit).",
        data: ["limit": limit, "lowlimit": limit, "highlimit": limit])
    }
    return values.map(String.init).distinct(by: \.self)
  }

  /// The others are left out, with a warning.
  func values(_ name: String, among known: [String]) throws -> [String]? {
    guard let values = try values(name) else { return nil }
    let unknown = values.filter { !known.contains($0) }
    if !unknown.isEmpty {
      let lead = "Unrecognized value\(unknown.count == 1 ? "" : "s") for parameter \"\(prefix + name)\": "
      warn("unrecognizedvalues", lead + unknown.joined(separator: ", "), data: ["values": JSON(strings: unknown)])
    }
    return values.filter(known.contains)
  }

  func integer(_ name: String, from text: String) throws -> Int {
    guard let number = Int(text.trimmed) else {
      throw error("badinteger", "Invalid value \"\(text)\" for integer parameter \"\(prefix + name)\".")
    }
    return number
  }

  func integer(_ name: String, in range: ClosedRange<Int>) throws -> Int? {
    guard let number = try text(name).map({ try integer(name, from: $0) }) else { return nil }
    guard range.contains(number) else { throw outOfRange(name, number, range) }
    return number
  }

  /// One that is out of range becomes the nearest that is not, with a warning.
  func clampedInteger(_ name: String, in range: ClosedRange<Int>) throws -> Int? {
    guard let number = try text(name).map({ try integer(name, from: $0) }) else { return nil }
    if !range.contains(number) { request.warn(outOfRange(name, number, range)) }
    return min(max(number, range.lowerBound), range.upperBound)
  }

  @discardableResult
  func limit() throws -> Int? {
    guard text("limit") == "max" else { return try clampedInteger("limit", in: 1...request.maximumLimit) }
    request.maximisedModules.append(String(path.split(separator: "+").last ?? ""))
    return request.maximumLimit
  }

  /// `lat|lon`.
  func coordinate(_ name: String) throws -> Coordinate? {
    guard let numbers = numbers(name) else { return nil }
    guard numbers.count == 2, let coordinate = try? Coordinate(latitude: numbers[0], longitude: numbers[1]) else {
      throw error("invalid-coord", "Invalid coordinate provided")
    }
    return coordinate
  }

  /// What is no number is NaN.
  func numbers(_ name: String) -> [Double]? {
    text(name)?.split(separator: "|", omittingEmptySubsequences: false).map { Double(String($0).trimmed) ?? .nan }
  }

  /// Whether articles are among the namespaces asked for. No other is stored.
  func wantsArticles() throws -> Bool {
    let namespaces = try values("namespace") ?? ["0"]
    if namespaces.contains(where: { $0 != "0" }) { warn("unsupported", "Only pages of namespace 0 are stored.") }
    return namespaces.isEmpty || namespaces.contains("0") || namespaces.contains("*")
  }

  func refuseSeveral(of names: [String]) throws {
    let given = names.filter(has).map { "\"\(prefix + $0)\"" }
    guard given.count > 1 else { return }
    throw error("invalidparammix", "The parameters \(Self.listing(given)) can not be used together.")
  }

  func missing(_ names: String...) -> ActionMessage {
    let listed = Self.listing(names.map { "\"\(prefix + $0)\"" })
    let text =
      names.count == 1 ? "The \(listed) parameter must be set." : "One of the parameters \(listed) is required."
    return error("missingparam", text)
  }

  func error(_ code: String, _ text: String, data: JSON.Members? = nil) -> ActionMessage {
    ActionMessage(code, text, module: path, data: data)
  }

  func warn(_ code: String, _ text: String, data: JSON.Members? = nil) { request.warn(error(code, text, data: data)) }

  /// The results, with a warning unless the area is known to be complete.
  ///
  /// `origin` is the page that the search is around, which the wiki leaves out of its results.
  func articles(answering query: PlacesQuery, around origin: Article?) throws -> [Article] {
    var widened = query
    if origin != nil {
      widened.offset = 0
      widened.limit = query.offset + query.limit + 1
    }
    let result = try request.database.result(of: widened)
    warn(of: result.coverage)
    let articles = try result.hits.loaded().map(\.article)
    guard let originID = origin?.actionPageID else { return articles }
    return Array(articles.filter { $0.actionPageID != originID }.dropFirst(query.offset).prefix(query.limit))
  }

  /// A placesdb that ingests from this one takes an answer without such a warning for complete.
  private func warn(of coverage: Coverage) {
    guard coverage != .full else { return }
    let code = coverage == .unknown ? Coverage.unknownWarningCode : Coverage.gapWarningCode
    let text = coverage.notice ?? "The database does not say whether this area is complete."
    warn(code, text, data: ["coverage": JSON(coverage.rawValue)])
  }

  private func outOfRange(_ name: String, _ number: Int, _ range: ClosedRange<Int>) -> ActionMessage {
    let bounds = "between \(range.lowerBound.grouped) and \(range.upperBound.grouped)"
    let maximum = JSON(range.upperBound)
    return error(
      "outofrange", "The value \"\(number)\" for parameter \"\(prefix + name)\" must be \(bounds).",
      data: ["min": JSON(range.lowerBound), "curmax": maximum, "max": maximum, "highmax": maximum])
  }

  private static func listing(_ words: [String]) -> String {
    words.count == 1 ? words[0] : words.dropLast().joined(separator: ", ") + " and " + words[words.count - 1]
  }
}
