/// An entry of a feed: a table's row, a feature, a placemark, a waypoint or a line with a name.
package struct FeedRow: Sendable {
  /// From 1, in the file's order. Entries that cannot be used count too.
  package let number: Int
  /// One for each of the feed's columns, if they were asked for.
  package var cells: [TypedValue]

  package init(number: Int, cells: [TypedValue] = []) {
    self.number = number
    self.cells = cells
  }
}

/// A value of the user's, as it was typed.
package enum TypedValue: Sendable {
  case text(String)
  /// A JSON number, truth value, list or object, on one line.
  case json(String)
  case missing

  package var text: String? {
    switch self {
    case .text(let text), .json(let text): text
    case .missing: nil
    }
  }

}

/// A named value of an entry in a feed or an export.
package struct Property {
  package let name: String
  package let value: TypedValue

  package init(name: String, value: TypedValue) {
    self.name = name
    self.value = value
  }
}
