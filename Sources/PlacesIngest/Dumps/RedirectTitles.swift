import PlacesCommon
import PlacesDB

/// The titles of a wiki's redirects, which only `page` has, kept until `redirect` says which of them matter.
///
/// They wait in a temporary file. Memory would follow the size of the wiki, and reading `page` again takes minutes.
struct RedirectTitles {
  private struct Header: BitwiseCopyable {
    let pageID: Int
    let byteCount: Int
  }

  private static let bytesPerBatch = 1 << 16

  private let spool = ByteSpool()
  private var batch: [UInt8] = []

  @inline(__always)
  mutating func add(_ title: UnsafeBufferPointer<UInt8>, ofPage pageID: Int) throws {
    withUnsafeBytes(of: Header(pageID: pageID, byteCount: title.count)) { batch.append(contentsOf: $0) }
    batch.append(contentsOf: title)
    if batch.count >= Self.bytesPerBatch { try flush() }
  }

  mutating func forEachTitle(_ body: (_ pageID: Int, _ title: UnsafeBufferPointer<UInt8>) -> Void) throws {
    try flush()
    try spool.withBytes { bytes in
      var offset = 0
      while offset < bytes.count {
        let header = bytes.loadUnaligned(fromByteOffset: offset, as: Header.self)
        let start = offset + MemoryLayout<Header>.size
        offset = start + header.byteCount
        body(header.pageID, bytes[start..<offset].assumingMemoryBound(to: UInt8.self))
      }
    }
  }

  private mutating func flush() throws {
    try spool.append(batch)
    batch.removeAll(keepingCapacity: true)
  }
}
