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
