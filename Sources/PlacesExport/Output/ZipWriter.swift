import PlacesCommon
import PlacesDB
import PlacesZlib

/// Writes a ZIP archive in its plainest form, with sizes before the data, since phone apps read it as a stream.
package struct ZipWriter {
  private static let entrySignature: [UInt8] = [0x50, 0x4b, 0x03, 0x04]

  private static let pieceBytes = 1 << 16
  /// 1 January 1980, the first day that it can tell, so that the same answer gives the same file.
  private static let date = 0x21

  private let output: Output
  private var offset = 0
  private var directory: [UInt8] = []
  private var fileCount = 0

  package init(output: Output) { self.output = output }

  static func checkCapacity(fileCount: Int, byteCount: Int) throws {
    guard fileCount >= UInt16.max || byteCount >= UInt32.max else { return }
    throw PlacesError(.limitExceeded, "a KMZ or ZIP file holds under 65,535 files and 4 GiB").suggesting(.askForFewer)
  }

  package mutating func add(_ bytes: UnsafeRawBufferPointer, as name: String, packing: Bool) throws {
    try Self.checkCapacity(fileCount: fileCount + 1, byteCount: bytes.count)
    guard packing else { return try add(bytes, stored: bytes, method: 0, as: name) }
    let packed = output.makeSpool()
    try Self.deflate(bytes, into: packed)
    try packed.withBytes { try add(bytes, stored: $0, method: Int(Z_DEFLATED), as: name) }
  }

  package func finish() throws {
    let end =
      Self.long(0x0605_4b50) + Self.short(0, 0, fileCount, fileCount) + Self.long(directory.count, offset)
      + Self.short(0)
    try (directory + end).withUnsafeBytes(output.write(bytes:))
  }

  private mutating func add(
    _ bytes: UnsafeRawBufferPointer, stored: UnsafeRawBufferPointer, method: Int, as name: String
  )
    throws
  {
    let checksum = Int(crc32(0, bytes.bindMemory(to: UInt8.self).baseAddress, UInt32(bytes.count)))
    let version = 20
    let common =
      Self.short(version, 0, method, 0, Self.date) + Self.long(checksum, stored.count, bytes.count)
      + Self.short(name.utf8.count, 0)
    let header = Self.entrySignature + common + name.utf8
    directory += Self.long(0x0201_4b50) + Self.short(version) + common + Self.short(0, 0, 0)
    directory += Self.long(0, offset) + name.utf8
    offset += header.count + stored.count
    fileCount += 1
    try Self.checkCapacity(fileCount: fileCount, byteCount: offset)
    try header.withUnsafeBytes(output.write(bytes:))
    try output.write(bytes: stored)
  }

  private static func deflate(_ bytes: UnsafeRawBufferPointer, into packed: ByteSpool) throws {
    var stream = z_stream()
    stream.next_in = UnsafeMutablePointer(mutating: bytes.bindMemory(to: UInt8.self).baseAddress)
    stream.avail_in = UInt32(bytes.count)
    try withUnsafeMutablePointer(to: &stream) { stream in
      guard places_start_raw_deflate(stream) == Z_OK else { throw PlacesError(.storage, "zlib cannot start") }
      defer { deflateEnd(stream) }
      var status = Z_OK
      while status == Z_OK {
        let piece = [UInt8](unsafeUninitializedCapacity: pieceBytes) { buffer, count in
          stream.pointee.next_out = buffer.baseAddress
          stream.pointee.avail_out = UInt32(pieceBytes)
          status = PlacesZlib.deflate(stream, Z_FINISH)
          count = pieceBytes - Int(stream.pointee.avail_out)
        }
        try packed.append(piece)
      }
    }
  }

  private static func short(_ values: Int...) -> [UInt8] { littleEndian(values, size: 2) }
  private static func long(_ values: Int...) -> [UInt8] { littleEndian(values, size: 4) }

  private static func littleEndian(_ values: [Int], size: Int) -> [UInt8] {
    values.flatMap { value in (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
  }
}
