import PlacesDB
import PlacesZlib

/// Unpacks gzip data as it comes, with any number of members. What follows the last is ignored, as `gzip` does.
package final class GzipUnpacker {
  package static let signature: [UInt8] = [0x1f, 0x8b]

  private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
  private var packed: ArraySlice<UInt8>
  private var isBetweenMembers = false

  package init(_ start: [UInt8]) throws {
    packed = start[...]
    stream.initialize(to: z_stream())
    guard places_start_gzip_inflate(stream) == Z_OK else { throw PlacesError(.storage, "zlib cannot start") }
  }

  deinit {
    inflateEnd(stream)
    stream.deallocate()
  }

  /// Unpacks all of the bytes at once. Throws if they come to more than the limit.
  package static func unpack(whole packed: [UInt8], limit: Int) throws -> [UInt8] {
    let unpacker = try GzipUnpacker(packed)
    var bytes: [UInt8] = []
    while case let piece = try unpacker.unpack(1 << 16, readingMore: { [] }), !piece.isEmpty {
      bytes += piece
      guard bytes.count <= limit else { throw PlacesError(.limitExceeded, "it unpacks to over \(limit >> 20) MiB") }
    }
    return bytes
  }

  /// Up to `count` bytes, and none at the end. It asks for more input only while it has nothing to give.
  package func unpack(_ count: Int, readingMore more: () throws -> [UInt8]) throws -> [UInt8] {
    try [UInt8](unsafeUninitializedCapacity: count) { output, filled in
      while filled < count {
        if isBetweenMembers, let first = packed.first {
          guard first == Self.signature[0] else { return }
          inflateReset(stream)
          isBetweenMembers = false
        }
        if !isBetweenMembers {
          filled += try inflate(into: UnsafeMutableBufferPointer(rebasing: output[filled..<count]))
        }
        guard packed.isEmpty else { continue }
        guard filled == 0 else { return }
        packed = try more()[...]
        guard packed.isEmpty else { continue }
        guard isBetweenMembers else { throw PlacesError(.invalidInput, "it is truncated; download it again") }
        return
      }
    }
  }

  /// Returns how many bytes came out.
  private func inflate(into output: UnsafeMutableBufferPointer<UInt8>) throws -> Int {
    let status = packed.withUnsafeBufferPointer { input in
      stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
      stream.pointee.avail_in = UInt32(input.count)
      stream.pointee.next_out = output.baseAddress
      stream.pointee.avail_out = UInt32(output.count)
      return PlacesZlib.inflate(stream, Z_NO_FLUSH)
    }
    guard [Z_OK, Z_BUF_ERROR, Z_STREAM_END].contains(status) else {
      throw PlacesError(
        .invalidInput, "it is corrupt (\(stream.pointee.msg.map { String(cString: $0) } ?? "no cause"))")
    }
    packed = packed.suffix(Int(stream.pointee.avail_in))
    isBetweenMembers = status == Z_STREAM_END
    return output.count - Int(stream.pointee.avail_out)
  }
}

extension TextBuffer {
  /// Makes a buffer of the bytes, packed with gzip at its quickest level.
  package convenience init(gzipping bytes: UnsafeRawBufferPointer) throws {
    self.init()
    var stream = z_stream()
    try withUnsafeMutablePointer(to: &stream) { stream in
      guard places_start_gzip_deflate(stream) == Z_OK else { throw PlacesError(.storage, "zlib cannot start") }
      defer { deflateEnd(stream) }
      // With this much space, one call packs it all.
      let capacity = Int(deflateBound(stream, UInt(bytes.count)))
      append(upTo: capacity) { buffer in
        stream.pointee.next_in = UnsafeMutablePointer(mutating: bytes.bindMemory(to: UInt8.self).baseAddress)
        stream.pointee.avail_in = UInt32(bytes.count)
        stream.pointee.next_out = buffer.assumingMemoryBound(to: UInt8.self)
        stream.pointee.avail_out = UInt32(capacity)
        deflate(stream, Z_FINISH)
        return Int(stream.pointee.total_out)
      }
    }
  }
}

extension [UInt8] {
  package func gzipped() throws -> [UInt8] {
    let packed = try withUnsafeBytes(TextBuffer.init(gzipping:))
    return withExtendedLifetime(packed) { Array(packed.bytes) }
  }
}
