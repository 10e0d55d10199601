/// The ids that a search will ask for next. Their records are on their way from memory, all at once.
struct CandidateBatch {
  static var capacity: Int { 64 }

  private var ids = SIMD64<Int32>()
  private var count = 0
  private var position = 0

  init() {}

  /// `find` gets room for the wanted ids, or for the capacity, and returns how many it has written.
  @inline(__always)
  init(wanting wanted: Int, from records: RecordStore, find: (UnsafeMutableBufferPointer<Int32>) throws -> Int) throws {
    count = try withUnsafeMutableBytes(of: &ids) { bytes in
      try bytes.withMemoryRebound(to: Int32.self) { room in
        let count = try find(UnsafeMutableBufferPointer(rebasing: room.prefix(wanted)))
        try records.prefetch(UnsafeBufferPointer(rebasing: room.prefix(count)))
        return count
      }
    }
  }

  var isEmpty: Bool { position == count }

  @inline(__always)
  mutating func next() -> Int? {
    guard position < count else { return nil }
    defer { position &+= 1 }
    return Int(ids[position])
  }
}
