import Foundation
import PlacesDB
import PlacesParsing

/// A list of locations, read from JSON, GeoJSON, GPX, TCX, KML, KMZ, CSV or TSV. The content tells the format.
public struct Feed: Sendable {
  /// An entry that was left out.
  public struct Problem: Sendable, Hashable, CustomStringConvertible {
    /// The line on which the entry starts.
    public let line: Int
    /// Whether the entry is wrong, and not merely something other than a place.
    public let isError: Bool
    /// The file, the line and the cause.
    public var description: String { "\(file), line \(line): \(reason)" }

    /// The file that it is in.
    public let file: String
    /// Which entry was skipped, and why.
    public let reason: String
    /// For an unclear name, what it could be. `nil` for any other entry.
    var candidates: [PlacesError.Candidate]?
    var remedy: Remedy?
  }

  /// A line of a list of names.
  struct Name: Sendable {
    let text: String
    let file: String
    let line: Int

    /// Rethrows an error that is not about the name.
    func problem(for error: any Error) throws -> Problem {
      guard let error = error as? PlacesError,
        [.notFound, .ambiguous, .invalidInput, .limitExceeded].contains(error.code)
      else { throw error }
      return Problem(
        line: line, isError: true, file: file, reason: "skipped a name: " + error.reason, candidates: error.candidates)
    }
  }

  /// The largest feed or route file, unpacked: 64 MiB.
  public static let maximumByteCount = 64 << 20

  /// The good entries, in order.
  public let locations: [Location]
  /// The rest.
  public let problems: [Problem]
  /// Which columns or keys were read as what, unless they are plainly `lat` and `lon`.
  public let notices: [String]
  /// Those whose places are still to be found.
  private var names: [Name] = []

  /// Reads a file. Throws if it cannot be understood or holds no good entry.
  public init(contentsOf file: URL) throws { try self.init(GeoDocument(path: file.path)) }

  /// Reads bytes, which messages call by `name`.
  public init(data: Data, name: String = "the feed") throws { try self.init(GeoDocument([UInt8](data), name: name)) }

  /// `-` is standard input. It may be a list of names, which `resolvingNames` has to turn into locations.
  package init(path: String, columns: ColumnChoice? = nil) throws {
    try self.init(GeoDocument(path: path, options: ReadingOptions(allowsNames: true, columns: columns)))
  }

  package init(locations: [Location], problems: [Problem] = [], notices: [String] = []) {
    self.locations = locations
    self.notices = notices
    self.problems = problems
  }

  package init(_ document: GeoDocument) throws {
    locations = document.locations
    problems = document.problems
    notices = document.notices
    names = document.names
    guard locations.isEmpty, names.isEmpty else { return }
    try Self.explainAbsenceOfPlaces(in: document.name, otherUse: document.otherUse, problem: problems.first)
  }

  /// The feed with a location or a problem for each of its names.
  package func resolvingNames(with locate: @Sendable (Place) async throws -> Location) async throws -> Feed {
    var locations = locations
    var problems = problems
    for name in names {
      do {
        locations.append(try await locate(Place(parsing: name.text)))
      } catch {
        problems.append(try name.problem(for: error))
      }
    }
    return Feed(locations: locations, problems: problems, notices: notices)
  }
}
