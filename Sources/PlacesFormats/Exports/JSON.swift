import PlacesDB

/// A JSON value that prints on one line, with its keys in the order given and its numbers in their shortest digits.
package struct JSON: CustomStringConvertible {
  package let description: String

  private init(text: String?) { description = text ?? "null" }

  package init(_ value: Bool) { self.init(text: String(value)) }
  package init(_ value: Int?) { self.init(text: value.map(String.init)) }
  package init(_ value: Double?) { self.init(text: value.flatMap { $0.isFinite ? $0.plainText : nil }) }
  package init(_ values: [JSON]) { self.init(text: "[" + values.map(\.description).joined(separator: ", ") + "]") }
  package init(_ value: Date?) { self.init(value?.ISO8601Format()) }

  package init(_ value: String?) {
    self.init(text: value.map { "\"" + Self.escaped($0) + "\"" })
  }

  package init(fields: [(String, JSON)]?) {
    self.init(text: fields.map { "{" + $0.map { "\"" + $0 + "\": " + $1.description }.joined(separator: ", ") + "}" })
  }

  /// To the decimetre, as Wikipedia gives distances.
  package init(meters distance: Distance?) { self.init(distance?.meters.rounded(decimals: 1)) }

  private static func escaped(_ text: String) -> String {
    guard text.unicodeScalars.contains(where: { $0.isDisruptive || $0 == "\"" || $0 == "\\" }) else { return text }
    return text.unicodeScalars.reduce(into: "") { result, scalar in
      if scalar.isDisruptive {
        result += "\\u" + String(scalar.value + 0x10000, radix: 16).dropFirst()
      } else {
        if scalar == "\"" || scalar == "\\" { result += "\\" }
        result.unicodeScalars.append(scalar)
      }
    }
  }
}
