import PlacesDB

/// A JSON value that prints on one line, with its keys in the order given and its numbers in their shortest digits.
package struct JSON: Sendable, CustomStringConvertible {
  /// The members of an object, in the order given. The names in a literal need no escaping.
  package struct Members: ExpressibleByDictionaryLiteral, CustomStringConvertible {
    package private(set) var description = ""

    package init(dictionaryLiteral members: (String, JSON)...) {
      for (name, value) in members {
        description += description.isEmpty ? "\"" : ", \""
        description += name
        description += "\": "
        description += value.description
      }
    }

    /// `nil` adds nothing.
    package mutating func add(_ name: String, _ value: JSON?) {
      if let value { self += [JSON.escaped(name): value] }
    }

    package static func += (members: inout Members, more: Members) {
      if !members.description.isEmpty, !more.description.isEmpty { members.description += ", " }
      members.description += more.description
    }
  }

  package static let null = JSON(text: nil)

  package let description: String

  private init(text: String?) { description = text ?? "null" }

  /// The text must be JSON already.
  package init(verbatim text: String) { self.init(text: text) }
  package init(_ value: Bool) { self.init(text: String(value)) }
  package init(_ value: Int?) { self.init(text: value.map(String.init)) }
  package init(_ value: Double?) { self.init(text: value.flatMap { $0.isFinite ? $0.plainText : nil }) }
  package init(_ values: [JSON]) { self.init(text: "[" + values.map(\.description).joined(separator: ", ") + "]") }
  package init(_ value: Date?) { self.init(value?.ISO8601Format()) }

  package init(_ value: String?) {
    self.init(text: value.map { "\"" + Self.escaped($0) + "\"" })
  }

  package init(_ numbers: [Double]) { self.init(numbers.map { JSON($0) }) }
  package init(strings: [String]) { self.init(strings.map { JSON($0) }) }
  package init(_ members: Members) { self.init(text: "{" + members.description + "}") }

  /// To the decimetre, as Wikipedia gives distances.
  package init(meters distance: Distance?) { self.init(distance?.meters.rounded(decimals: 1)) }

  /// The same value with every other character escaped, as a header needs it.
  package var asciiText: String {
    guard description.utf8.contains(where: { $0 > 0x7e }) else { return description }
    let units = description.utf16.flatMap { $0 > 0x7e ? Array(Self.escape(UInt32($0)).utf8) : [UInt8($0)] }
    return String(decoding: units, as: UTF8.self)
  }

  static func needsEscape(_ scalar: Unicode.Scalar) -> Bool { scalar.isDisruptive || scalar == "\"" || scalar == "\\" }

  private static func escape(_ unit: UInt32) -> String { "\\u" + String(unit + 0x10000, radix: 16).dropFirst() }

  private static func escaped(_ text: String) -> String {
    guard text.unicodeScalars.contains(where: needsEscape) else { return text }
    return text.unicodeScalars.reduce(into: "") { result, scalar in
      if scalar.isDisruptive {
        result += escape(scalar.value)
      } else {
        if scalar == "\"" || scalar == "\\" { result += "\\" }
        result.unicodeScalars.append(scalar)
      }
    }
  }
}
