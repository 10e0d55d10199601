import PlacesDB
import PlacesZlib

/// As much of the ZIP format as a KMZ file needs.
struct ZipArchive {
  static let signature: [UInt8] = [0x50, 0x4b, 0x03, 0x04]

  private static let damaged = PlacesError(.invalidInput, "the archive is truncated or corrupt")

  let bytes: UnsafeRawBufferPointer

  /// The contents of its KML files, within the limit together. Apps put each of several lists in a file of its own.
  func documents(limit: Int) throws -> [[UInt8]] {
    let ends = (max(0, bytes.count - 65_557)..<max(0, bytes.count - 21)).reversed()
    guard let end = try ends.first(where: { try number(at: $0, size: 4) == 0x0605_4b50 }) else { throw Self.damaged }
    var entry = try number(at: end + 16, size: 4)
    var documents = [Int]()
    for _ in 0..<(try number(at: end + 10, size: 2)) {
      guard try number(at: entry, size: 4) == 0x0201_4b50 else { throw Self.damaged }
      let lengths = try [28, 30, 32].map { try number(at: entry + $0, size: 2) }
      let name = String(decoding: try slice(at: entry + 46, count: lengths[0]), as: UTF8.self).lowercased()
      if name.hasSuffix(".kml"), !name.hasPrefix("__macosx/") { documents.append(entry) }
      entry += 46 + lengths.reduce(0, +)
    }
    guard !documents.isEmpty else {
      throw PlacesError(
        .invalidInput, "the archive holds no KML file; unpack it, or if it is a workbook save it as CSV")
    }
    guard try documents.map({ try number(at: $0 + 24, size: 4) }).reduce(0, +) <= limit else {
      throw PlacesError(.limitExceeded, "the KML in it is larger than \(limit >> 20) MiB")
    }
    return try documents.map(contents)
  }

  private func contents(ofEntry entry: Int) throws -> [UInt8] {
    let method = try number(at: entry + 10, size: 2)
    let size = try number(at: entry + 24, size: 4)
    guard try number(at: entry + 8, size: 2) & 1 == 0, method == 0 || method == 8 else {
      throw PlacesError(.invalidInput, "the archive is encrypted or packed in an unusual way; unpack it first")
    }
    let header = try number(at: entry + 42, size: 4)
    let start = try header + 30 + number(at: header + 26, size: 2) + number(at: header + 28, size: 2)
    // Entries may overlap, so no more is copied than could be needed.
    let packed = Array(try slice(at: start, count: number(at: entry + 20, size: 4)).prefix(2 * size + 100))
    let contents = method == 0 ? packed : Self.inflated(packed, size: size)
    guard try contents.count == size && crc32(0, contents, UInt32(contents.count)) == number(at: entry + 16, size: 4)
    else { throw Self.damaged }
    return contents
  }

  /// Never more than `size` bytes, whatever the stream holds.
  private static func inflated(_ packed: [UInt8], size: Int) -> [UInt8] {
    var packed = packed
    var stream = z_stream()
    return Array(unsafeUninitializedCapacity: size) { output, count in
      packed.withUnsafeMutableBufferPointer { input in
        stream.next_in = input.baseAddress
        stream.avail_in = UInt32(input.count)
        stream.next_out = output.baseAddress
        stream.avail_out = UInt32(size)
        withUnsafeMutablePointer(to: &stream) { stream in
          guard places_start_raw_inflate(stream) == Z_OK else { return }
          inflate(stream, Z_FINISH)
          inflateEnd(stream)
        }
      }
      count = Int(stream.total_out)
    }
  }

  private func slice(at offset: Int, count: Int) throws -> Slice<UnsafeRawBufferPointer> {
    guard offset + count <= bytes.count else { throw Self.damaged }
    return bytes[offset..<offset + count]
  }

  private func number(at offset: Int, size: Int) throws -> Int {
    try slice(at: offset, count: size).reversed().reduce(0) { $0 << 8 | Int($1) }
  }
}
