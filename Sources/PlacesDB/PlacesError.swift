/// What went wrong, in any of the placesdb libraries.
public struct PlacesError: LocalizedError, Sendable, Hashable, CustomStringConvertible {
  /// The kind of a failure. Later releases may add kinds.
  public struct Code: Sendable, Hashable {
    private let name: String

    /// A value or a file that cannot be understood.
    public static let invalidInput = Code(name: "invalidInput")
    /// Input beyond a stated limit of size or nesting.
    public static let limitExceeded = Code(name: "limitExceeded")
    /// No database has been made at that path.
    public static let missingDatabase = Code(name: "missingDatabase")
    /// The file is not a placesdb database.
    public static let foreignFile = Code(name: "foreignFile")
    /// The file was written by a later release.
    public static let newerFormat = Code(name: "newerFormat")
    /// The file is truncated or corrupt.
    public static let damaged = Code(name: "damaged")
    /// Another process held the file for longer than the time-out.
    public static let busy = Code(name: "busy")
    /// A change was asked of a database that cannot be written.
    public static let readOnly = Code(name: "readOnly")
    /// The disk is full, or a file could not be read or written.
    public static let storage = Code(name: "storage")
    /// Nothing has that name.
    public static let notFound = Code(name: "notFound")
    /// Several things have that name.
    public static let ambiguous = Code(name: "ambiguous")
    /// The change would duplicate or overwrite something.
    public static let conflict = Code(name: "conflict")
    /// A server could not be reached, or stayed unavailable. Trying later may work.
    public static let unavailable = Code(name: "unavailable")
    /// A server refused a request, or gave an answer that cannot be used.
    public static let refused = Code(name: "refused")
  }

  /// The kind of failure, to branch on.
  public let code: Code
  /// What was wrong, where, and what to do next. The wording may change between releases.
  public let description: String

  /// The same as ``description``.
  public var errorDescription: String? { description }

  /// Makes an error, as an app's own transport does to say that a failure is final.
  public init(_ code: Code, _ description: String) {
    self.code = code
    self.description = description
  }

  /// The same error, led by the file, line or value that it concerns.
  package func at(_ place: String) -> PlacesError { PlacesError(code, "\(place): \(description)") }

  static func damaged(_ detail: String) -> PlacesError {
    PlacesError(.damaged, "the database is damaged (\(detail)); restore a copy, or ingest into a new file")
  }
}
