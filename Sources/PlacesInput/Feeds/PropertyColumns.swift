import PlacesCommon
import PlacesDB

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
