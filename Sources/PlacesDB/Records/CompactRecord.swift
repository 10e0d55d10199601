/// One article in about 200 bytes, which holds nothing alive that is not its own but its wiki.
///
/// It never changes, so the cache and any number of answers on any threads share it.
final class CompactRecord: ManagedBuffer<CompactRecord.Header, UInt8> {
  struct Header {
    let wiki: StoredWiki
    let headline: Headline?
  }

  /// What nearly every caller reads, ready made. That spares a fifth of a query, and doubles the record's memory.
  final class Headline {
    fileprivate let title: String
    fileprivate let description: String?

    fileprivate init(of view: RecordView) {
      title = view[.title] ?? ""
      description = view[.description]
    }

    /// Its own allocation and its strings'.
    fileprivate var byteCount: Int { 64 + 2 * 48 + title.utf8.count + (description?.utf8.count ?? 0) }
  }

  @inline(__always)
  static func make(_ bytes: UnsafeRawBufferPointer, of wiki: StoredWiki, withHeadline: Bool = false) -> CompactRecord {
    let buffer = create(minimumCapacity: bytes.count) { _ in
      Header(wiki: wiki, headline: withHeadline ? bytes.baseAddress.map { Headline(of: RecordView(start: $0)) } : nil)
    }
    buffer.withUnsafeMutablePointerToElements {
      UnsafeMutableRawBufferPointer(start: $0, count: bytes.count).copyMemory(from: bytes)
    }
    return unsafeDowncast(buffer, to: CompactRecord.self)
  }

  // The `header` property would check for overlapping access.
  @inline(__always) private var headline: Headline? { withUnsafeMutablePointerToHeader { $0.pointee.headline } }
  @inline(__always) var wiki: StoredWiki { withUnsafeMutablePointerToHeader { $0.pointee.wiki } }
  @inline(__always) var wikiIdentity: ObjectIdentifier {
    withUnsafeMutablePointerToHeader { ObjectIdentifier($0.pointee.wiki) }
  }

  @inline(__always) var title: String { headline?.title ?? read { $0[.title] } ?? "" }

  @inline(__always)
  var description: String? {
    guard let headline else { return read { $0[.description] } }
    return headline.description
  }

  @inline(__always)
  func read<Value>(_ part: (RecordView) -> Value) -> Value {
    withUnsafeMutablePointerToElements { part(RecordView(start: $0)) }
  }
}

extension CompactRecord: CacheEntry {
  @inline(__always) var key: Int { read { Int($0.head.rowID) } }
  var payloadByteCount: Int { MemoryLayout<Header>.size + read { $0.byteCount } + (headline?.byteCount ?? 0) }
}
