/// What went wrong, in any of the placesdb libraries.
public struct PlacesError: LocalizedError, Sendable, Hashable, CustomStringConvertible {
  /// The kind of a failure. Later releases may add kinds.
  public struct Code: Sendable, Hashable, CustomStringConvertible {
    private let name: String

    /// The kind's name, such as `notFound`.
    public var description: String { name }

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
    /// The system's SQLite is too old, or lacks R*Tree or FTS5.
    public static let unsupportedSQLite = Code(name: "unsupportedSQLite")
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

  /// Something that an unclear name could mean.
  public struct Candidate: Sendable, Hashable {
    /// The candidate's name, exactly.
    public let name: String
    /// Where it is.
    public let coordinate: Coordinate
    /// The article, unless the candidate is a stored location.
    public let article: Article?

    /// Makes a candidate for a preview or a test.
    public init(name: String, coordinate: Coordinate, article: Article? = nil) {
      self.name = name
      self.coordinate = coordinate
      self.article = article
    }
  }

  private static let listedCandidateCount = 20

  /// The kind of failure, to branch on.
  public let code: Code
  /// What was wrong, without the file, the line and the candidates. The wording may change between releases.
  public private(set) var reason: String
  /// The file that was being read or written, if the failure concerns one.
  public private(set) var file: String?
  /// The line of that file, counted from 1.
  public private(set) var line: Int?
  /// SQLite's extended result code, if the failure came from SQLite.
  public internal(set) var sqliteCode: Int32?
  /// What an ``Code/ambiguous`` name could be, or what is nearest to one that was ``Code/notFound``.
  public var candidates: [Candidate] = []
  /// The option whose value is at fault, for the command line or a server to name in its own way.
  package private(set) var option: String?
  package private(set) var remedy: Remedy?

  /// The file, the line, the reason and the candidates in a sentence or two. The wording may change between releases.
  public var description: String { placedReason + candidateText }

  /// The file, the line and the reason.
  package var placedReason: String {
    let place = [file, line.map { "line \($0)" }].compactMap { $0 }.joined(separator: ", ")
    return (place.isEmpty ? "" : place + ": ") + reason
  }

  /// The error's ``description``, for `LocalizedError`.
  public var errorDescription: String? { description }

  /// Makes an error, as an app's own transport does to say that a failure is final.
  public init(_ code: Code, _ description: String) {
    self.code = code
    reason = description
  }

  private var candidateText: String {
    let listed = candidates.prefix(Self.listedCandidateCount)
    guard !listed.isEmpty else { return "" }
    guard code == .ambiguous else { return ". Did you mean: \(listed.map(\.name).joined(separator: "; "))?" }
    return ": " + listed.map { "\($0.name) (\($0.coordinate))" }.joined(separator: "; ")
  }
}

extension PlacesError {
  /// A copy of the error that names a file or a line. A file or line that it already names stays.
  package func at(file: String? = nil, line: Int? = nil) -> PlacesError {
    var error = self
    error.file = self.file ?? file
    error.line = self.line ?? line
    return error
  }

  /// A copy of the error whose reason starts with what it concerns, such as a server.
  package func concerning(_ subject: String) -> PlacesError {
    var error = self
    error.reason = "\(subject): \(reason)"
    return error
  }

  package func blaming(option: String) -> PlacesError {
    var error = self
    error.option = option
    return error
  }

  package func suggesting(_ remedy: Remedy?) -> PlacesError {
    var error = self
    error.remedy = remedy
    return error
  }

  /// Whether SQLite failed with `SQLITE_IOERR`.
  var isInputOutputFailure: Bool { sqliteCode.map { $0 & 0xff == 10 } == true }

  static func damaged(_ detail: String) -> PlacesError {
    PlacesError(.damaged, "the database is damaged (\(detail)); restore a copy, or fill a new file")
  }
}
