import Foundation
import PlacesTestSupport
import Testing

/// A published version of placesdb, from `.ci/releases`.
struct Release: CustomTestStringConvertible {
  let version: String
  let commit: String
  /// The format of the files that it writes.
  let format: Int

  static func all() throws -> [Release] {
    let lines = try String(contentsOf: projectFolder.appending(path: ".ci/releases"), encoding: .utf8)
    return try lines.split(separator: "\n").map { line in
      let fields = try #require(line.wholeMatch(of: /(\S+) (\S+) (\d+)/))
      return Release(version: String(fields.1), commit: String(fields.2), format: try #require(Int(fields.3)))
    }
  }

  /// Whether each release has this program.
  static func areBuilt(_ program: KeyPath<Release, String>) throws -> Bool {
    try all().allSatisfy { FileManager.default.isExecutableFile(atPath: $0[keyPath: program]) }
  }

  var testDescription: String { version }

  /// The release's own command, which `.ci/released` builds.
  var command: String { projectFolder.appending(path: ".build/released/\(version)/placesdb").path }

  /// The Swift of the release's README and guide, which `.ci/released-examples` builds against today's libraries.
  var examples: String {
    projectFolder.appending(path: ".build/examples/.build/debug/Release" + version.replacing(".", with: "_")).path
  }

  /// A page of the docs as it was released, or `nil` if the release did not have it.
  func page(_ path: String) throws -> String? {
    let git = ["git", "-C", projectFolder.path]
    guard try !ChildProcess.output(of: git + ["ls-tree", commit, path]).isEmpty else { return nil }
    return try ChildProcess.output(of: git + ["show", "\(commit):\(path)"])
  }
}
