import Foundation
import PlacesCommon
import PlacesDB

/// The folder that a dump is downloaded into. It is locked against other downloads for as long as the value lives.
final class DownloadFolder {
  let url: URL
  private let descriptor: Int32

  init(at url: URL) throws {
    self.url = url
    try naming(file: url.path) { try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true) }
    descriptor = open(url.path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw PlacesError(.storage, systemMessage(errno)).at(file: url.path) }
    guard flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK else {
      throw PlacesError(.busy, "another download is using this folder").at(file: url.path)
    }
  }

  deinit {
    // Closing alone would leave the lock with a child process that another thread is just starting.
    flock(descriptor, LOCK_UN)
    close(descriptor)
  }

  /// Throws unless there is space for the files here, and for the import beside the database.
  func checkCapacity(forFiles fileBytes: Int, andImport importBytes: Int, into database: URL) throws {
    let here = try Volume(holding: url)
    let there = try Volume(holding: database.deletingLastPathComponent())
    try here.checkCapacity(for: fileBytes + (here.number == there.number ? importBytes : 0))
    try there.checkCapacity(for: importBytes)
  }

  /// Removes the files of dumps, whole or not, except those named. Then the folder goes too, if that leaves it empty.
  func removeDumps(except kept: [String] = []) throws {
    try naming(file: url.path) {
      for name in try FileManager.default.contentsOfDirectory(atPath: url.path) {
        let isDump = name.hasSuffix(".sql.gz") || name.hasSuffix(".sql.gz" + FileDownload.partSuffix)
        if isDump, !kept.contains(where: name.hasPrefix) {
          try FileManager.default.removeItem(at: url.appending(path: name))
        }
      }
    }
    if kept.isEmpty { rmdir(url.path) }
  }
}
