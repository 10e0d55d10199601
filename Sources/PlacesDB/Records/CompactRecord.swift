/// One article in one allocation of about 200 bytes, which holds nothing else alive but its wiki.
///
/// It never changes, so the cache and any number of answers on any threads share it.
final class CompactRecord: ManagedBuffer<StoredWiki, UInt8> {
  @inline(__always)
  static func make(_ bytes: UnsafeRawBufferPointer, of wiki: StoredWiki) -> CompactRecord {
    let buffer = create(minimumCapacity: bytes.count) { _ in wiki }
    buffer.withUnsafeMutablePointerToElements {
      UnsafeMutableRawBufferPointer(start: $0, count: bytes.count).copyMemory(from: bytes)
    }
    return unsafeDowncast(buffer, to: CompactRecord.self)
  }

  @inline(__always) var wiki: StoredWiki { withUnsafeMutablePointerToHeader { $0.pointee } }

  @inline(__always)
  func read<Value>(_ part: (RecordView) -> Value) -> Value {
    withUnsafeMutablePointerToElements { part(RecordView(start: $0)) }
  }
}

extension CompactRecord: CacheEntry {
  @inline(__always) var key: Int { read { Int($0.head.rowID) } }
  var payloadByteCount: Int { MemoryLayout<StoredWiki>.size + read { $0.byteCount } }
}
