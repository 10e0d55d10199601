import Foundation
import PlacesDB

/// The size of a seeded test: small in CI, and large under `make soak`.
package func rounds(_ small: Int, soak large: Int) -> Int {
  ProcessInfo.processInfo.environment["PLACESDB_SOAK"] == nil ? small : large
}

package let projectFolder = URL(fileURLWithPath: #filePath).appending(path: "../../..").standardized

/// Real data that is not part of the project. Tests that read it are skipped where it is absent.
package enum SharedData {
  package static let folder = projectFolder.deletingLastPathComponent().appending(path: "shared")
  package static let isPresent = FileManager.default.fileExists(atPath: folder.appending(path: "data").path)

  package static func url(_ path: String) -> URL { folder.appending(path: "data/" + path) }
}

package func isInstalled(_ program: String) -> Bool {
  (try? ChildProcess.output(of: ["sh", "-c", "command -v \"$0\"", program])) != nil
}

/// The error that the work throws, or `nil` if it throws none or another kind.
package func failure(of work: () throws -> Any) -> PlacesError? {
  do {
    _ = try work()
    return nil
  } catch {
    return error as? PlacesError
  }
}
