import Foundation

/// Any JSON, to be looked into with dots: `answer.query.pages[0].title.string`.
@dynamicMemberLookup
package enum JSONValue: Decodable, Equatable, Sendable {
  case object([String: JSONValue])
  case array([JSONValue])
  case text(String)
  case number(Double)
  case flag(Bool)
  case null
  /// What is not there, or is not JSON.
  case absent

  package init(parsing text: String) { self = (try? JSONDecoder().decode(Self.self, from: Data(text.utf8))) ?? .absent }

  package init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    self =
      (try? .object(value.decode([String: Self].self))) ?? (try? .array(value.decode([Self].self)))
      ?? (try? .text(value.decode(String.self))) ?? (try? .number(value.decode(Double.self)))
      ?? (try? .flag(value.decode(Bool.self))) ?? .null
  }

  package var members: [String: JSONValue] { if case .object(let members) = self { members } else { [:] } }
  package var elements: [JSONValue] { if case .array(let elements) = self { elements } else { [] } }
  package var string: String? { if case .text(let text) = self { text } else { nil } }
  package var double: Double? { if case .number(let number) = self { number } else { nil } }
  package var int: Int? { double.flatMap { Int(exactly: $0) } }

  package subscript(dynamicMember name: String) -> JSONValue { self[name] }
  package subscript(name: String) -> JSONValue { members[name] ?? .absent }
  package subscript(index: Int) -> JSONValue { elements.indices.contains(index) ? elements[index] : .absent }

  /// One member of each element.
  package func strings(_ name: String) -> [String] { elements.compactMap { $0[name].string } }

  /// Without these members, at any depth.
  package func removing(_ names: Set<String>) -> JSONValue {
    switch self {
    case .object(let members): .object(members.filter { !names.contains($0.key) }.mapValues { $0.removing(names) })
    case .array(let elements): .array(elements.map { $0.removing(names) })
    default: self
    }
  }
}
