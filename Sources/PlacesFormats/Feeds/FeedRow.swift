import PlacesDB

/// An entry of a feed: a table's row, a feature, a placemark, a waypoint or a line with a name.
package struct FeedRow: Sendable {
  /// From 1, in the file's order. Entries that cannot be used count too.
  let number: Int
  /// One for each of the feed's columns, if they were asked for.
  var cells: [TypedValue] = []
}

/// A value of the user's, as it was typed.
enum TypedValue: Sendable {
  case text(String)
  /// A JSON number, truth value, list or object, on one line.
  case json(String)
  case missing

  var text: String? {
    switch self {
    case .text(let text), .json(let text): text
    case .missing: nil
    }
  }

  var json: JSON { if case .json(let text) = self { JSON(verbatim: text) } else { JSON(text) } }
}

struct Property {
  let name: String
  let value: TypedValue
}

/// The names of a document's properties, in the order in which they first appear.
struct PropertyColumns {
  private(set) var names: [String] = []
  /// An entry may have a name more than once, and then there are as many columns of that name.
  private var indices: [String: [Int]] = [:]

  mutating func cells(of properties: [Property]) throws -> [TypedValue] {
    var cells = [TypedValue](repeating: .missing, count: names.count)
    var usedCounts: [String: Int] = [:]
    for property in properties {
      let used = usedCounts[property.name, default: 0]
      usedCounts[property.name] = used + 1
      if let known = indices[property.name], used < known.count {
        cells[known[used]] = property.value
        continue
      }
      guard names.count < Sample.maximumColumnCount else { throw PlacesError.tooManyColumns }
      indices[property.name, default: []].append(names.count)
      names.append(property.name)
      cells.append(property.value)
    }
    return cells
  }
}

extension PlacesError {
  static let tooManyColumns = PlacesError(
    .limitExceeded, "it has more than \(Sample.maximumColumnCount.grouped) columns")
}
