import PlacesDB

/// Bytes that are collected now and read later. Past a few megabytes they lie in a temporary file, not in memory.
package final class ByteSpool {
  private static let memoryBytes = 4 << 20

  private let mayUseDisk: Bool
  private var file: TemporaryFile?
  private var pending: [UInt8] = []

  package init(mayUseDisk: Bool = true) { self.mayUseDisk = mayUseDisk }

  package var count: Int { (file?.count ?? 0) + pending.count }

  package func append(_ bytes: some Sequence<UInt8>) throws {
    pending.append(contentsOf: bytes)
    if mayUseDisk, pending.count >= Self.memoryBytes { try moveToDisk() }
  }

  /// In pieces, since these may be another spool's.
  package func append(many bytes: UnsafeRawBufferPointer) throws {
    for start in stride(from: 0, to: bytes.count, by: Self.memoryBytes) {
      try append(UnsafeRawBufferPointer(rebasing: bytes[start...].prefix(Self.memoryBytes)))
    }
  }

  /// A file is mapped, so that its pages stay the system's.
  package func withBytes<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) throws -> Result {
    guard let file else { return try pending.withUnsafeBytes(body) }
    try moveToDisk()
    pending = []
    return try withExtendedLifetime(file.map()) { try body($0.bytes) }
  }

  private func moveToDisk() throws {
    let file = try file ?? TemporaryFile()
    self.file = file
    try pending.withUnsafeBytes(file.append)
    pending.removeAll(keepingCapacity: true)
  }
}
