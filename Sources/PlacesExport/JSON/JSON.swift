import PlacesCommon
import PlacesDB

/// A small JSON value, put together before it is written. Its keys keep the order given.
package struct JSON: Sendable, CustomStringConvertible {
  /// The members of an object, in the order given.
  package struct Members: ExpressibleByDictionaryLiteral, Sendable {
    private(set) var all: [(name: String, value: JSON)]

    package init(dictionaryLiteral members: (String, JSON)...) { all = members }

    package var isEmpty: Bool { all.isEmpty }

    /// `nil` adds nothing.
    package mutating func add(_ name: String, _ value: JSON?) { if let value { all.append((name, value)) } }

    package static func += (members: inout Members, more: Members) { members.all += more.all }
  }

  enum Value: Sendable {
    case verbatim(String)
    case integer(Int)
    case number(Double)
    case string(String)
    case list([JSON])
    case object(Members)
  }

  package static let null = JSON(verbatim: "null")

  let value: Value

  /// The text must be JSON already.
  package init(verbatim text: String) { value = .verbatim(text) }
  package init(_ truth: Bool) { value = .verbatim(String(truth)) }
  package init(_ integer: Int?) { value = integer.map(Value.integer) ?? Self.null.value }
  package init(_ number: Double?) { value = number.flatMap { $0.isFinite ? .number($0) : nil } ?? Self.null.value }
  package init(_ string: String?) { value = string.map(Value.string) ?? Self.null.value }
  package init(_ elements: [JSON]) { value = .list(elements) }
  package init(_ members: Members) { value = .object(members) }
  package init(_ date: Date?) { self.init(date?.ISO8601Format()) }
  package init(_ numbers: [Double]) { self.init(numbers.map { JSON($0) }) }
  package init(strings: [String]) { self.init(strings.map { JSON($0) }) }

  /// To the decimetre, as Wikipedia gives distances.
  package init(meters distance: Distance?) { self.init(distance?.meters.rounded(decimals: 1)) }

  /// The value's text, on one line.
  package var description: String {
    let text = TextBuffer()
    text.append(json: self)
    return text.string
  }

  /// The value's text with all but ASCII escaped, as a header needs it.
  package var asciiText: String {
    let text = TextBuffer()
    for unit in description.utf16 {
      if unit > 0x7e { text.append(jsonEscape: unit) } else { text.append(ascii: Unicode.Scalar(UInt8(unit))) }
    }
    return text.string
  }
}
