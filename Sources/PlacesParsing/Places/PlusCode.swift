import PlacesCommon
import PlacesDB

/// An Open Location Code, such as `8FW4V75V+8Q`.
package enum PlusCode {
  private static let digits = Array("23456789CFGHJMPQRVWX")
  private static let lengthBeforePlus = 8
  /// The first ten digits take turns at latitude and longitude. Each later one picks from five rows of four cells.
  private static let pairedCount = 10
  private static let maximumCount = 15

  /// The middle of the code's cell. `nil` if the text is no code.
  package static func center(of text: String) throws -> Coordinate? {
    let code = text.prefix { !$0.isWhitespace && $0 != "," }.uppercased()
    let head = code.before("+")
    let tail = code.after("+")
    let significant = head.before("0") + tail
    let values = significant.compactMap(digits.firstIndex)
    guard code.contains("+"), values.count == significant.count else { return nil }
    if [4, 6].contains(head.count), !head.contains("0"), tail.count >= 2 {
      throw PlacesError(
        .invalidInput,
        "'\(code)' is a short plus code, which many places share; give the full one, with 8 characters before the +")
    }
    guard head.count == lengthBeforePlus, !values.isEmpty else { return nil }
    let isPaddedWell = head.drop { $0 != "0" }.allSatisfy { $0 == "0" && tail.isEmpty }
    guard isPaddedWell, values.count % 2 == 0 || values.count > pairedCount, values[0] < 9, values[1] < 18 else {
      throw PlacesError(.invalidInput, "'\(code.prefix(40))' is not a valid plus code")
    }
    return center(ofCell: values.prefix(maximumCount))
  }

  /// In whole numbers of the smallest cell, so that the result is rounded only once.
  private static func center(ofCell values: ArraySlice<Int>) -> Coordinate {
    var row = 0
    var column = 0
    var rowCount = 1
    var columnCount = 1
    for (index, value) in values.enumerated() {
      if index >= pairedCount {
        row = row * 5 + value / 4
        column = column * 4 + value % 4
        rowCount *= 5
        columnCount *= 4
      } else if index % 2 == 0 {
        row = row * 20 + value
        rowCount *= 20
      } else {
        column = column * 20 + value
        columnCount *= 20
      }
    }
    // The first pair counts in steps of 20°, so the grid is 400° wide and high.
    return Coordinate(
      validLatitude: Double(row * 400 + 200 - 90 * rowCount) / Double(rowCount),
      longitude: Double(column * 400 + 200 - 180 * columnCount) / Double(columnCount))
  }
}
