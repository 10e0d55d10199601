import Foundation
import PlacesDB

/// A file beside the one that it is to replace. It is removed unless it is committed.
final class DraftFile {
  let url: URL
  /// Those of the file that it replaces, if there is one.
  let permissions: mode_t?
  private let target: URL

  /// `nil` for a pipe, a device or an open descriptor, which cannot be replaced.
  init?(replacing file: URL) {
    guard !["/dev/stdout", "/dev/stderr", "/dev/fd/"].contains(where: file.path.hasPrefix) else { return nil }
    target = file.resolvingSymlinksInPath()
    var status = stat()
    let exists = stat(file.path, &status) == 0
    guard !exists || status.st_mode & S_IFMT == S_IFREG else { return nil }
    permissions = exists ? status.st_mode & 0o7777 : nil
    url = target.deletingLastPathComponent().appending(path: ".placesdb-\(UInt64.random(in: 0 ... .max)).partial")
  }

  deinit { unlink(url.path) }

  /// No export replaces an SQLite file, whatever state it is in, unless that is an untouched export itself.
  func checkTarget() throws {
    guard FileManager.default.fileExists(atPath: target.path) else { return }
    let file = try Connection(path: target.path, creating: false)
    guard file.holdsDatabase, !GeoPackageSchema.isUntouchedExport(file) else { return }
    let content =
      file.applicationID == GeoPackageSchema.applicationID
      ? "a GeoPackage that another program has written to" : "a database"
    throw PlacesError(.conflict, "it is \(content), which an export never replaces; choose another name").at(
      file: target.path
    ).blaming(option: "output")
  }

  /// A database may have been made there meanwhile.
  func commit() throws {
    try checkTarget()
    try replaceFile(at: target, with: url)
  }
}
