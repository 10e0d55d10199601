#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// An open file from which values are read at any offset.
final class ReadOnlyFile {
  private let descriptor: Int32

  /// `nil` if it cannot be opened.
  init?(path: String) {
    descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { return nil }
  }

  deinit { close(descriptor) }

  /// `nil` if the file ends first.
  func read<Value: BitwiseCopyable>(_ type: Value.Type, at offset: Int) -> Value? {
    withUnsafeTemporaryAllocation(of: type, capacity: 1) { value in
      let size = MemoryLayout<Value>.size
      return pread(descriptor, value.baseAddress, size, off_t(offset)) == size ? value[0] : nil
    }
  }
}

/// A file beside the one that it is to replace, whose mode it takes. It is removed unless it is committed.
package final class DraftFile {
  package let url: URL
  package let target: URL
  /// `nil` if there is no file to replace.
  private let targetMode: mode_t?

  /// `nil` for a pipe, a device or an open descriptor, which cannot be replaced.
  package init?(replacing file: URL) {
    guard !["/dev/stdout", "/dev/stderr", "/dev/fd/"].contains(where: file.path.hasPrefix) else { return nil }
    target = file.resolvingSymlinksInPath()
    var status = stat()
    let exists = stat(file.path, &status) == 0
    guard !exists || status.st_mode & S_IFMT == S_IFREG else { return nil }
    targetMode = exists ? status.st_mode & 0o7777 : nil
    url = target.deletingLastPathComponent().appending(path: ".placesdb-\(UInt64.random(in: 0 ... .max)).partial")
  }

  deinit { unlink(url.path) }

  /// Makes the draft, and returns its descriptor for writing. The draft of an existing file is private until it is done.
  package func open() throws -> Int32 {
    try createFile(at: url.path, mode: targetMode == nil ? 0o666 : 0o600, reportedAs: target.path)
  }

  /// Makes the draft empty, for SQLite to open.
  func create() throws { close(try open()) }

  package func commit() throws {
    // A file system without modes refuses this, and then there is none to keep.
    if let targetMode { chmod(url.path, targetMode) }
    try replaceFile(at: target, with: url)
  }
}

/// Makes a file that does not exist yet, and returns its descriptor for writing.
package func createFile(at path: String, mode: mode_t, reportedAs name: String) throws -> Int32 {
  let descriptor = open(path, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, mode)
  guard descriptor >= 0 else { throw PlacesError.cannotWrite(name) }
  return descriptor
}

/// Puts one file in another's place in a single step.
package func replaceFile(at destination: URL, with source: URL) throws {
  guard rename(source.path, destination.path) == 0 else { throw PlacesError.cannotWrite(destination.path) }
}

/// Makes a folder, and any that are missing above it, for this user alone. A failure shows when the folder is used.
func makePrivateFolder(at url: URL) {
  guard mkdir(url.path, 0o700) != 0, errno == ENOENT, url.pathComponents.count > 1 else { return }
  makePrivateFolder(at: url.deletingLastPathComponent())
  mkdir(url.path, 0o700)
}
