import Foundation
import PlacesTestSupport
import Testing

/// The rules of docs/architecture.md that the compiler cannot hold.
struct ArchitectureTests {
  /// The files in these modules with a line, other than a comment, that matches.
  private func files(in modules: [String], matching pattern: some RegexComponent) throws -> [String] {
    let sources = projectFolder.appending(path: "Sources")
    return try FileManager.default.subpathsOfDirectory(atPath: sources.path).filter { path in
      guard path.hasSuffix(".swift"), modules.contains(where: { path.hasPrefix($0 + "/") }) else { return false }
      let lines = try String(contentsOf: sources.appending(path: path), encoding: .utf8).split(separator: "\n")
      return lines.filter { !$0.drop(while: \.isWhitespace).hasPrefix("//") }.joined(separator: "\n").contains(pattern)
    }
  }

  private static let libraries = [
    "PlacesDB", "PlacesCommon", "PlacesInput", "PlacesExport", "PlacesFormats", "PlacesIngest", "PlacesService",
    "PlacesServer",
  ]

  @Test func oneFolderHasTheSQLOfTheArticleTable() throws {
    let users = try files(in: Self.libraries + ["PlacesCLI"], matching: /(FROM|INTO|UPDATE|JOIN) article\b/)
    #expect(
      !users.isEmpty
        && users.filter { !$0.hasPrefix("PlacesDB/Store/Articles/") && !$0.hasPrefix("PlacesDB/Store/Merging/") } == [])
  }

  @Test func onlyTheCommandLineNamesCommandsAndFlags() throws {
    // A style sheet's variables have a colon or a bracket after them.
    let users = try files(in: Self.libraries + ["PlacesCLI"], matching: #/--[a-z][a-z-]+(?![a-z:)-])|`placesdb /#)
    #expect(!users.isEmpty && users.filter { !$0.hasPrefix("PlacesCLI/") } == [])
  }
}
