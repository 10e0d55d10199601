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
    "PlacesServer", "PlacesModel", "PlacesStreets", "PlacesParsing",
  ]

  @Test func oneFolderHasTheSQLOfTheArticleTable() throws {
    let users = try files(in: Self.libraries + ["PlacesCLI"], matching: /(FROM|INTO|UPDATE|JOIN) article\b/)
    #expect(
      !users.isEmpty
        && users.filter { !$0.hasPrefix("PlacesDB/Store/Articles/") && !$0.hasPrefix("PlacesDB/Store/Merging/") } == [])
  }

  /// The App Store refuses an upload that calls one of these without giving a reason.
  @Test(arguments: [
    ("FileTimestamp", "C617.1", #"\b[fl]?stat\(|[mM]odificationDate|[cC]reationDate"#),
    ("DiskSpace", "E174.1", "systemFreeSize|statv?fs|volumeAvailable"),
    ("SystemBootTime", "35F9.1", "systemUptime|mach_absolute"),
    ("UserDefaults", "CA92.1", "UserDefaults"),
  ])
  func thePrivacyManifestHasAReasonForJustWhatIsCalled(category: String, reason: String, calls: String) throws {
    let data = try Data(contentsOf: projectFolder.appending(path: "Sources/PlacesPrivacy/PrivacyInfo.xcprivacy"))
    let manifest = try PropertyListSerialization.propertyList(from: data, format: nil) as? [String: Any]
    let entries = try #require(manifest?["NSPrivacyAccessedAPITypes"] as? [[String: Any]])
    let entry = entries.first { $0["NSPrivacyAccessedAPIType"] as? String == "NSPrivacyAccessedAPICategory" + category }
    let isCalled = try !files(in: Self.libraries, matching: Regex(calls)).isEmpty
    #expect(entry?["NSPrivacyAccessedAPITypeReasons"] as? [String] == (isCalled ? [reason] : nil))
  }

  @Test func onlyTheCommandLineNamesCommandsAndFlags() throws {
    // A style sheet's variables have a colon or a bracket after them.
    let users = try files(in: Self.libraries + ["PlacesCLI"], matching: #/--[a-z][a-z-]+(?![a-z:)-])|`placesdb /#)
    #expect(!users.isEmpty && users.filter { !$0.hasPrefix("PlacesCLI/") } == [])
  }
}
