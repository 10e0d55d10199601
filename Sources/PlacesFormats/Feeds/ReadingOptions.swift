/// What is wanted from a file of places, lines or polygons.
package struct ReadingOptions: Sendable {
  /// Whether the receiver can tell where a name is.
  var allowsNames: Bool
  var columns: ColumnChoice?
  /// Whether each entry's own columns or properties are handed over.
  var keepsCells: Bool
  /// Otherwise polygons are only noticed.
  var readsPolygons = false
  /// Whether the receiver keeps nothing. Then a table is read as it arrives, and a document may be larger.
  var isStreaming = false
  /// For a file from a stranger. Without them, only the file's size is limited.
  package var limits: FileLimits?

  package init(allowsNames: Bool = false, columns: ColumnChoice? = nil, keepsCells: Bool = false) {
    self.allowsNames = allowsNames
    self.columns = columns
    self.keepsCells = keepsCells
  }

  package static var polygons: ReadingOptions {
    var options = ReadingOptions()
    options.readsPolygons = true
    return options
  }
}
