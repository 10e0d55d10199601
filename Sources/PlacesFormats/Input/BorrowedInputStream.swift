import Foundation

extension InputStream {
  /// A stream of bytes that are not copied, and so must outlive its use.
  static func borrowing(_ bytes: UnsafeRawBufferPointer) -> InputStream {
    #if canImport(Darwin)
      guard let start = UnsafeMutableRawPointer(mutating: bytes.baseAddress) else { return InputStream(data: Data()) }
      return InputStream(data: Data(bytesNoCopy: start, count: bytes.count, deallocator: .none))
    #else
      return BorrowedInputStream(bytes)
    #endif
  }
}

#if !canImport(Darwin)
  /// Here `InputStream(data:)` makes a copy of its own.
  private final class BorrowedInputStream: InputStream {
    private var unread: Slice<UnsafeRawBufferPointer>

    init(_ bytes: UnsafeRawBufferPointer) {
      unread = bytes[...]
      super.init(data: Data())
    }

    override var hasBytesAvailable: Bool { !unread.isEmpty }

    override func read(_ buffer: UnsafeMutablePointer<UInt8>, maxLength: Int) -> Int {
      let piece = UnsafeRawBufferPointer(rebasing: unread.prefix(maxLength))
      UnsafeMutableRawBufferPointer(start: buffer, count: piece.count).copyMemory(from: piece)
      unread = unread.dropFirst(piece.count)
      return piece.count
    }
  }
#endif
