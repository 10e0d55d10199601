/// What is wanted from a file of places, lines or polygons.
package struct ReadingOptions: Sendable {
  enum Subject { case places, route, polygons }

  /// The other two are only noticed, to say what else the file is good for.
  var subject = Subject.places
  /// Whether the receiver can tell where a name is.
  var allowsNames: Bool
  var columns: ColumnChoice?
  /// Whether each entry's own columns or properties are handed over.
  var keepsCells: Bool
  /// Whether the receiver keeps nothing. Then a table is read as it arrives, and a document may be larger.
  var isStreaming = false
  /// For a file from a stranger. Without them, only the file's size is limited.
  package var limits: FileLimits?

  package init(allowsNames: Bool = false, columns: ColumnChoice? = nil, keepsCells: Bool = false) {
    self.allowsNames = allowsNames
    self.columns = columns
    self.keepsCells = keepsCells
  }

  package static let route = ReadingOptions(subject: .route)
  package static let polygons = ReadingOptions(subject: .polygons)

  private init(subject: Subject) {
    self.init()
    self.subject = subject
  }
}
