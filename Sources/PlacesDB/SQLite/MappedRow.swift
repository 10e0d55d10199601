/// The values of a row, by column. NULL is `nil`.
protocol RowValues {
  func int(_ column: Int32) throws -> Int?
  func double(_ column: Int32) throws -> Double?
  func bytes(_ column: Int32) throws -> UnsafeRawBufferPointer?
}

extension SQLRow: RowValues {}

/// A row as the file holds it: see https://sqlite.org/fileformat2.html#record_format.
///
/// It never reads outside the row, and throws for a value that SQLite would have to parse, print or round.
struct MappedRow: RowValues {
  struct Irregular: Error {}

  /// Its bytes lie within the row.
  private struct Field {
    let serialType: Int
    let start: UnsafeRawPointer
  }

  private enum SerialType {
    static var null: Int { 0 }
    static var real: Int { 7 }
    static var zero: Int { 8 }
    static var one: Int { 9 }
    static var emptyText: Int { 13 }

    /// The lengths of the twelve types before blobs and texts are a hexadecimal digit each, from the right.
    @inline(__always)
    static func byteCount(of type: Int) -> Int { type < 12 ? 0x8864_3210 &>> (4 &* type) & 15 : (type &- 12) >> 1 }
  }

  private let fields: UnsafeBufferPointer<Field>

  /// The row is valid only within the body. Columns past the count, or added to the table since it was written, are NULL.
  @inline(__always)
  static func read<Value>(_ bytes: UnsafeRawBufferPointer, columnCount: Int, _ body: (MappedRow) throws -> Value) throws
    -> Value
  {
    var header = VarintReader(bytes)
    let headerEnd = header.next()
    guard let start = bytes.baseAddress, header.offset <= headerEnd, headerEnd <= bytes.count else { throw Irregular() }
    return try withUnsafeTemporaryAllocation(of: Field.self, capacity: columnCount) { fields in
      var count = 0
      var offset = headerEnd
      while count < columnCount, header.offset < headerEnd {
        let type = header.next()
        fields.initializeElement(at: count, to: Field(serialType: type, start: start + offset))
        count &+= 1
        offset &+= SerialType.byteCount(of: type)
      }
      // A damaged length would shift all later values, so together they must fill the row.
      let isWhole = header.offset == headerEnd && offset == bytes.count
      let hasMoreColumns = header.offset < headerEnd && offset <= bytes.count
      guard isWhole || hasMoreColumns else { throw Irregular() }
      return try body(MappedRow(fields: UnsafeBufferPointer(rebasing: fields[..<count])))
    }
  }

  @inline(__always)
  func int(_ column: Int32) throws -> Int? { try field(column).map(Self.integer) }

  /// SQLite stores a whole number as an integer, and reads what is not a number as NULL.
  @inline(__always)
  func double(_ column: Int32) throws -> Double? {
    guard let field = field(column) else { return nil }
    guard field.serialType == SerialType.real else { return Double(try Self.integer(field)) }
    let number = Double(bitPattern: field.start.loadUnaligned(as: UInt64.self).bigEndian)
    return number.isNaN ? nil : number
  }

  @inline(__always)
  func bytes(_ column: Int32) throws -> UnsafeRawBufferPointer? {
    guard let field = field(column) else { return nil }
    guard field.serialType >= SerialType.emptyText else { throw Irregular() }
    return UnsafeRawBufferPointer(start: field.start, count: SerialType.byteCount(of: field.serialType))
  }

  @inline(__always)
  private func field(_ column: Int32) -> Field? {
    column < fields.count && fields[Int(column)].serialType != SerialType.null ? fields[Int(column)] : nil
  }

  private static func integer(_ field: Field) throws -> Int {
    if field.serialType == SerialType.zero { return 0 }
    if field.serialType == SerialType.one { return 1 }
    guard field.serialType < SerialType.real else { throw Irregular() }
    var number = Int(field.start.load(as: Int8.self))
    for index in 1..<SerialType.byteCount(of: field.serialType) {
      number = number << 8 | Int(field.start.load(fromByteOffset: index, as: UInt8.self))
    }
    return number
  }
}
