import PlacesAtlas

/// The built-in countries and regions, which `make atlas` writes.
///
/// The bytes are part of the program and are read where they lie, so a look-up loads only the pages that it touches.
/// They are a table of five tables. All numbers are little-endian, and a text is its length in a byte and then UTF-8.
enum Atlas {
  /// A count, the offset of each record and of their end, and then the records.
  ///
  /// Its `Sendable` is unchecked because the bytes are constants that last as long as the program.
  struct Table: @unchecked Sendable {
    fileprivate let bytes: UnsafeRawBufferPointer

    var count: Int { number(at: 0) }

    subscript(index: Int) -> ByteReader { ByteReader(record(index)) }

    fileprivate func record(_ index: Int) -> UnsafeRawBufferPointer {
      UnsafeRawBufferPointer(rebasing: bytes[number(at: index + 1)..<number(at: index + 2)])
    }

    private func number(at index: Int) -> Int {
      Int(UInt32(littleEndian: bytes.loadUnaligned(fromByteOffset: 4 * index, as: UInt32.self)))
    }
  }

  /// Each has its code, its name, and boxes around its land as four 16-bit hundredths of a degree.
  static let countries = table(0)
  /// Each has its country's number in a byte, its code and its name. The smallest come first.
  static let divisions = table(1)
  /// The quadtree of borders: see ``AtlasCell``.
  static let cells = table(2)
  /// Each is a list of 16-bit numbers of divisions, which some name stands for.
  static let scopes = table(3)
  /// The hash table of names: see ``NamedArea``.
  static let nameBuckets = table(4)

  private static func table(_ index: Int) -> Table {
    let whole = Table(bytes: UnsafeRawBufferPointer(start: places_atlas_bytes(), count: places_atlas_size()))
    return Table(bytes: whole.record(index))
  }
}

extension ByteReader {
  @inline(__always)
  mutating func atlasByte() -> Int { Int(fixed(UInt8.self)) }

  mutating func atlasText() -> String { String(decoding: take(atlasByte()), as: UTF8.self) }

  mutating func skipAtlasText() { _ = take(atlasByte()) }
}
