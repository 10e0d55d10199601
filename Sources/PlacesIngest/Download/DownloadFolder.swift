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

  deinit { close(descriptor) }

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

private struct Volume {
  let path: String
  let number: Int?
  let freeBytes: Int

  init(holding folder: URL) throws {
    let attributes = try naming(file: folder.path) {
      try FileManager.default.attributesOfFileSystem(forPath: folder.path)
    }
    path = folder.path
    number = (attributes[.systemNumber] as? NSNumber)?.intValue
    freeBytes = (attributes[.systemFreeSize] as? NSNumber)?.intValue ?? .max
  }

  func checkCapacity(for bytes: Int) throws {
    guard bytes > freeBytes else { return }
    throw PlacesError(.storage, "this needs \(bytes.byteText) in \(path), which has \(freeBytes.byteText) free")
  }
}

/// Gives an error of Foundation's file calls the library's form.
func naming<Value>(file path: String, _ work: () throws -> Value) throws -> Value {
  do {
    return try work()
  } catch let error as CocoaError {
    let cause = (error.underlying as NSError?).map { systemMessage(Int32($0.code)) } ?? error.localizedDescription
    throw PlacesError(.storage, cause).at(file: path)
  }
}
