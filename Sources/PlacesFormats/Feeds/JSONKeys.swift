import Foundation
import PlacesDB

/// Finds the name and the position in a JSON object by its keys, as in a table by its header.
final class JSONKeys {
  /// What a set of keys means.
  private final class Meaning {
    let keys: [String]
    private let headings: [Heading]

    init(of present: Set<String>) {
      keys = Array(present.sorted().prefix(TableStart.greatestColumnCount))
      headings = keys.map(Heading.init)
    }

    /// Keys have no order, so one that is spelt as a name always comes first.
    lazy var titleKey = (Column.title.matches(in: headings).first ?? Column.titles(in: headings).first).map { keys[$0] }

    lazy var position = Result {
      if let indices = try PositionFinder(headings).find() {
        return try PositionColumns(at: indices, in: headings, areInOrder: false)
      }
      let absent = headings.contains { $0.mention?.axis == .latitude } ? Axis.longitude : .latitude
      throw PlacesError(
        .invalidInput, "the \(absent) is missing" + (headings.isEmpty ? "" : "; it has \(headings.listed)"))
    }
  }

  private static let greatestKnownCount = 1000

  /// Most of a list's objects have the same keys.
  private var known: [Set<String>: Meaning] = [:]

  /// Takeout keeps the name one level down, under `location`.
  func name(in object: [String: Any]) -> String? {
    let value = meaning(of: object).titleKey.flatMap { object[$0] }
    guard let inner = value as? [String: Any] else { return Self.text(value) }
    return Self.text(inner["name"] ?? inner["Business Name"] ?? inner["address"] ?? inner["Address"])
  }

  func coordinate(in object: [String: Any]) throws -> Coordinate {
    let meaning = meaning(of: object)
    return try meaning.position.get().coordinate { Self.text(object[meaning.keys[$0]]) }
  }

  static func text(_ value: Any?) -> String? {
    if let parts = value as? [Any] { return "[" + parts.prefix(3).compactMap(text).joined(separator: ", ") + "]" }
    guard let number = value as? NSNumber else { return value as? String }
    // A long number arrives as a decimal, whose `doubleValue` is not the nearest.
    if number is NSDecimalNumber { return number.stringValue }
    // JSON's true and false arrive as numbers of type char.
    return number.objCType.pointee == UInt8(ascii: "c") ? "\(number.boolValue)" : number.doubleValue.plainText
  }

  private func meaning(of object: [String: Any]) -> Meaning {
    let present = Set(object.keys.lazy.filter { !(object[$0] is NSNull) })
    if let meaning = known[present] { return meaning }
    let meaning = Meaning(of: present)
    if known.count < Self.greatestKnownCount { known[present] = meaning }
    return meaning
  }
}
