import Foundation
import PlacesDB

/// Bytes that are collected now and read later. Past a few megabytes they lie in a temporary file, not in memory.
package final class ByteSpool {
  private static let memoryBytes = 4 << 20

  private let mayUseDisk: Bool
  private let folder = FileManager.default.temporaryDirectory.path
  private var descriptor: Int32?
  private var diskBytes = 0
  private var pending: [UInt8] = []

  package init(mayUseDisk: Bool = true) { self.mayUseDisk = mayUseDisk }

  deinit { if let descriptor { close(descriptor) } }

  var count: Int { diskBytes + pending.count }

  package func append(_ bytes: some Sequence<UInt8>) throws {
    pending.append(contentsOf: bytes)
    if mayUseDisk, pending.count >= Self.memoryBytes { try moveToDisk() }
  }

  /// A file is mapped, so that its pages stay the system's.
  package func withBytes<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) throws -> Result {
    guard let descriptor else { return try pending.withUnsafeBytes(body) }
    try moveToDisk()
    pending = []
    let start = mmap(nil, diskBytes, PROT_READ, MAP_SHARED, descriptor, 0)
    guard start != MAP_FAILED else {
      throw PlacesError(.storage, "cannot read: \(systemMessage(errno))").at(file: name)
    }
    defer { munmap(start, diskBytes) }
    return try body(UnsafeRawBufferPointer(start: start, count: diskBytes))
  }

  private var name: String { "a temporary file in \(folder)" }

  private func moveToDisk() throws {
    let descriptor = try descriptor ?? makeFile()
    self.descriptor = descriptor
    try pending.withUnsafeBytes { try writeAll($0, to: descriptor, named: name) }
    diskBytes += pending.count
    pending.removeAll(keepingCapacity: true)
  }

  /// Without a name, so that it goes with the process however that ends.
  private func makeFile() throws -> Int32 {
    var path = Array((folder + "/placesdb-XXXXXX").utf8CString)
    let descriptor = mkstemp(&path)
    guard descriptor >= 0 else { throw PlacesError.cannotWrite(name) }
    unlink(path)
    return descriptor
  }
}
