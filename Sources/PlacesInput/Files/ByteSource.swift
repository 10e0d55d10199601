import Foundation
import PlacesCommon
import PlacesDB

/// A file or standard input, read in pieces and unpacked if it is gzipped.
///
/// zlib's own file calls would do this, but they wait for a full buffer, and a pipe's lines must pass as they come.
package final class ByteSource {
  /// Real tables and dumps unpack to at most some tens of times their size; a bomb, to about a thousand.
  private static let maximumExpansion = 300
  private static let expansionAllowance = 64 << 20
  private static let packedPieceBytes = 1 << 17

  package let name: String
  /// How much of the file itself has been read.
  package private(set) var offset = 0
  /// Is called when a pipe has nothing yet, before the wait for it.
  var willWait: (() throws -> Void)?
  private let descriptor: Int32
  private var unpacker: GzipUnpacker?
  private var produced = 0

  /// `-` is standard input.
  package init(path: String) throws {
    name = path == "-" ? "standard input" : path
    descriptor = path == "-" ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw Self.unreadable.at(file: name) }
  }

  deinit { if descriptor >= 0 { close(descriptor) } }

  /// Appends about `count` bytes or, from a pipe, those that have arrived. Says whether there were any.
  package func read(_ count: Int, into buffer: inout [UInt8]) throws -> Bool {
    do {
      let piece = try nextPiece(count)
      produced += piece.count
      guard produced <= Self.expansionAllowance + offset * Self.maximumExpansion else {
        throw PlacesError(.limitExceeded, "it unpacks to over \(Self.maximumExpansion) times its size")
      }
      if buffer.isEmpty { buffer = piece } else { buffer += piece }
      return !piece.isEmpty
    } catch let error as PlacesError {
      throw error.at(file: name)
    }
  }

  private func nextPiece(_ count: Int) throws -> [UInt8] {
    if offset == 0 {
      var start = try readRaw(Self.packedPieceBytes)
      if start.count == 1 { start += try readRaw(Self.packedPieceBytes) }
      guard start.starts(with: GzipUnpacker.signature) else { return start }
      unpacker = try GzipUnpacker(start)
    }
    guard let unpacker else { return try readRaw(count) }
    return try unpacker.unpack(count) { try readRaw(Self.packedPieceBytes) }
  }

  private func readRaw(_ count: Int) throws -> [UInt8] {
    var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    if let willWait, poll(&request, 1, 0) == 0 { try willWait() }
    return try [UInt8](unsafeUninitializedCapacity: count) { memory, filled in
      var result: Int
      repeat { result = Foundation.read(descriptor, memory.baseAddress, count) } while result < 0 && errno == EINTR
      guard result >= 0 else { throw Self.unreadable }
      filled = result
      offset += result
    }
  }

  private static var unreadable: PlacesError { PlacesError(.invalidInput, "cannot read: \(systemMessage(errno))") }
}
