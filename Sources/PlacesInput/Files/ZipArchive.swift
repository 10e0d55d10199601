import PlacesDB
import PlacesZlib

/// As much of the ZIP format as a KMZ file needs.
struct ZipArchive {
  /// A file's record in the archive's directory.
  private struct Entry {
    let start: Int
    let size: Int
    let packedSize: Int
    let header: Int
  }

  static let signature: [UInt8] = [0x50, 0x4b, 0x03, 0x04]

  private static let damaged = PlacesError(.invalidInput, "the archive is truncated or corrupt")

  let bytes: UnsafeRawBufferPointer

  /// The contents of its KML files, within the limit together. Apps put each of several lists in a file of its own.
  func documents(limit: Int) throws -> [[UInt8]] {
    let ends = (max(0, bytes.count - 65_557)..<max(0, bytes.count - 21)).reversed()
    guard let end = try ends.first(where: { try number(at: $0, size: 4) == 0x0605_4b50 }) else { throw Self.damaged }
    // Zip64 has a longer end record, which a locator before the short one points to.
    let isZip64 = try end >= 20 && number(at: end - 20, size: 4) == 0x0706_4b50
    let longEnd = isZip64 ? try number(at: end - 12, size: 8) : nil
    var entry = try longEnd.map { try number(at: $0 + 48, size: 8) } ?? number(at: end + 16, size: 4)
    var documents: [Entry] = []
    var hasShapefile = false
    for _ in 0..<(try longEnd.map { try number(at: $0 + 32, size: 8) } ?? number(at: end + 10, size: 2)) {
      guard try number(at: entry, size: 4) == 0x0201_4b50 else { throw Self.damaged }
      let lengths = try [28, 30, 32].map { try number(at: entry + $0, size: 2) }
      let name = String(decoding: try slice(at: entry + 46, count: lengths[0]), as: UTF8.self).lowercased()
      if name.hasSuffix(".kml"), !name.hasPrefix("__macosx/") { documents.append(try self.entry(at: entry)) }
      hasShapefile = hasShapefile || name.hasSuffix(".shp")
      entry += 46 + lengths.reduce(0, +)
    }
    guard !documents.isEmpty else {
      if hasShapefile { throw PlacesError.unread(.zippedShapefile) }
      throw PlacesError(
        .invalidInput, "the archive holds no KML file; unpack it, or if it is a workbook save it as CSV")
    }
    guard documents.map({ min($0.size, limit + 1) }).reduce(0, +) <= limit else {
      throw PlacesError(.limitExceeded, "the KML in it is larger than \(limit >> 20) MiB")
    }
    return try documents.map(contents)
  }

  /// A number that is too large for its place, or is said to be, stands in the Zip64 field.
  private func entry(at start: Int) throws -> Entry {
    var field = try start + 46 + number(at: start + 28, size: 2)
    let end = try field + number(at: start + 30, size: 2)
    while field < end, try number(at: field, size: 2) != 1 { field += try 4 + number(at: field + 2, size: 2) }
    var next = field + 4
    func value(at offset: Int) throws -> Int {
      let short = try number(at: start + offset, size: 4)
      guard short == 0xffff_ffff, field < end else { return short }
      defer { next += 8 }
      return try number(at: next, size: 8)
    }
    return try Entry(start: start, size: value(at: 24), packedSize: value(at: 20), header: value(at: 42))
  }

  private func contents(of entry: Entry) throws -> [UInt8] {
    let method = try number(at: entry.start + 10, size: 2)
    let size = entry.size
    guard try number(at: entry.start + 8, size: 2) & 1 == 0, method == 0 || method == 8 else {
      throw PlacesError(.invalidInput, "the archive is encrypted or packed in an unusual way; unpack it first")
    }
    let header = entry.header
    let start = try header + 30 + number(at: header + 26, size: 2) + number(at: header + 28, size: 2)
    // Entries may overlap, so no more is copied than could be needed.
    let packed = Array(try slice(at: start, count: entry.packedSize).prefix(2 * size + 100))
    let contents = method == 0 ? packed : Self.inflated(packed, size: size)
    guard
      try contents.count == size && crc32(0, contents, UInt32(contents.count)) == number(at: entry.start + 16, size: 4)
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
    let value = try slice(at: offset, count: size).reversed().reduce(0) { $0 << 8 | Int($1) }
    guard (0..<1 << 48).contains(value) else { throw Self.damaged }
    return value
  }
}
