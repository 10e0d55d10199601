#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A file without a name, which goes with the process however that ends.
package final class TemporaryFile {
  /// Bytes of the file. Their pages stay the system's, which can take them back.
  package final class Mapping {
    package let bytes: UnsafeRawBufferPointer

    fileprivate init(bytes: UnsafeRawBufferPointer) { self.bytes = bytes }

    deinit { munmap(UnsafeMutableRawPointer(mutating: bytes.baseAddress), bytes.count) }
  }

  private let descriptor: Int32
  private let name: String
  package private(set) var count = 0

  /// The folder of temporary files. A user who has given SQLite a folder with more space means it for these too.
  package static var folder: String {
    ProcessInfo.processInfo.environment["SQLITE_TMPDIR"] ?? FileManager.default.temporaryDirectory.path
  }

  package init() throws {
    let folder = Self.folder
    var path = Array((folder + "/placesdb-XXXXXX").utf8CString)
    name = "a temporary file in \(folder)"
    descriptor = mkstemp(&path)
    guard descriptor >= 0 else { throw PlacesError.cannotWrite(name) }
    unlink(path)
  }

  deinit { close(descriptor) }

  package func append(_ bytes: UnsafeRawBufferPointer) throws {
    try writeAll(bytes, to: descriptor, named: name)
    count += bytes.count
  }

  /// Appends the bytes from the next page on, and maps them.
  func appendMapped(_ bytes: UnsafeRawBufferPointer) throws -> Mapping {
    try [UInt8](repeating: 0, count: -count & (Int(getpagesize()) - 1)).withUnsafeBytes(append)
    try append(bytes)
    return try map(from: count - bytes.count)
  }

  /// Maps the file from the offset to its present end. The offset must start a page, and lie before the end.
  package func map(from offset: Int = 0) throws -> Mapping {
    let start = mmap(nil, count - offset, PROT_READ, MAP_SHARED, descriptor, off_t(offset))
    guard start != MAP_FAILED else {
      throw PlacesError(.storage, "cannot read: \(systemMessage(errno))").at(file: name)
    }
    return Mapping(bytes: UnsafeRawBufferPointer(start: start, count: count - offset))
  }
}

/// The process that reads the output has closed the pipe, as `head` does.
package struct ClosedPipe: Error {}

package func writeAll(_ bytes: UnsafeRawBufferPointer, to descriptor: Int32, named name: String) throws {
  var written = 0
  while written < bytes.count {
    let count = write(descriptor, bytes.baseAddress?.advanced(by: written), bytes.count - written)
    if count < 0, errno == EPIPE { throw ClosedPipe() }
    guard count >= 0 || errno == EINTR else { throw PlacesError.cannotWrite(name) }
    written += max(0, count)
  }
}

extension PlacesError {
  /// A failure to write a file, with the cause that the system has just given in `errno`.
  package static func cannotWrite(_ file: String) -> PlacesError {
    PlacesError(.storage, "cannot write: \(systemMessage(errno))").at(file: file)
  }
}
