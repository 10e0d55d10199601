import Foundation
import PlacesDB
import PlacesInput

/// Unpacks a file on a second thread, a few pieces ahead of the one that parses it.
final class ReadAhead {
  struct Piece {
    let bytes: [UInt8]
    let fileOffset: Int
  }

  private struct Queue {
    var ready: [Result<Piece, any Error>] = []
    var isAbandoned = false
  }

  private final class Channel: Sendable {
    let pieces = Locked(Queue())
    let capacity = DispatchSemaphore(value: 0)
    let ready = DispatchSemaphore(value: 0)
  }

  private static let pieceBytes = 1 << 19
  private static let depth = 8

  private let channel = Channel()

  init(path: String) {
    for _ in 0..<Self.depth { channel.capacity.signal() }
    Thread.detachNewThread { [channel] in
      func send(_ piece: Result<Piece, any Error>) -> Bool {
        channel.capacity.wait()
        defer { channel.ready.signal() }
        return channel.pieces.withLock { pieces in
          pieces.ready.append(piece)
          return !pieces.isAbandoned
        }
      }
      do {
        let source = try ByteSource(path: path)
        while true {
          var bytes: [UInt8] = []
          let hasMore = try source.read(Self.pieceBytes, into: &bytes)
          guard send(.success(Piece(bytes: bytes, fileOffset: source.offset))), hasMore else { return }
        }
      } catch {
        _ = send(.failure(error))
      }
    }
  }

  deinit {
    channel.pieces.withLock { $0.isAbandoned = true }
    channel.capacity.signal()
  }

  /// `nil` at the end, after which it must not be called again.
  func next() throws -> Piece? {
    channel.ready.wait()
    defer { channel.capacity.signal() }
    let piece = try channel.pieces.withLock { $0.ready.removeFirst() }.get()
    return piece.bytes.isEmpty ? nil : piece
  }
}
