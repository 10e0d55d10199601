import Foundation
import PlacesDB

/// Finds the name and the position in a JSON object by its keys, as in a table by its header.
final class JSONKeys {
  private struct Meaning {
    let keys: [String]
    let titles: [Int]
    let position: Result<PositionColumns, any Error>
  }

  private static let greatestKnownCount = 1000

  /// Most of a list's objects have the same keys.
  private var known: [Set<String>: Meaning] = [:]

  /// Takeout keeps the name one level down, under `location`.
  func name(in object: [String: Any]) -> String? {
    let meaning = meaning(of: object)
    let value = meaning.titles.first.flatMap { object[meaning.keys[$0]] }
    guard let inner = value as? [String: Any] else { return Self.text(value) }
    return Self.text(inner["name"] ?? inner["Business Name"] ?? inner["address"] ?? inner["Address"])
  }

  func coordinate(in object: [String: Any]) throws -> Coordinate {
    let meaning = meaning(of: object)
    return try meaning.position.get().coordinate { index in
      meaning.keys.indices.contains(index) ? Self.text(object[meaning.keys[index]]) : nil
    }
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
    let keys = Array(present.sorted().prefix(TableStart.greatestColumnCount))
    let headings = keys.map(Heading.init)
    // Keys have no order, so one that is spelt as a name always comes first.
    let spelt = Column.title.matches(in: headings)
    let meaning = Meaning(
      keys: keys, titles: spelt.isEmpty ? Column.titles(in: headings) : spelt,
      position: Result { try PositionColumns(headings) ?? Self.refuse(headings) })
    if known.count < Self.greatestKnownCount { known[present] = meaning }
    return meaning
  }

  private static func refuse(_ headings: [Heading]) throws -> PositionColumns {
    let absent = headings.contains { $0.mention?.axis == .latitude } ? Axis.longitude : .latitude
    throw PlacesError(
      .invalidInput, "the \(absent) is missing" + (headings.isEmpty ? "" : "; it has \(headings.listed)"))
  }
}
