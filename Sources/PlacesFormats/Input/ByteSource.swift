import Foundation
import PlacesDB
import PlacesZlib

/// A file or standard input, read in pieces. zlib unpacks it if it is gzipped, and passes it through if not.
package final class ByteSource {
  /// Real tables and dumps unpack to at most some tens of times their size; a bomb, to about a thousand.
  private static let greatestExpansion = 300
  private static let expansionAllowance = 64 << 20

  package let name: String
  private let file: gzFile
  private var produced = 0

  /// `-` is standard input.
  package init(path: String) throws {
    name = path == "-" ? "standard input" : path
    guard let file = path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rb") else {
      throw PlacesError(.invalidInput, "cannot read \(name): \(systemMessage(errno))")
    }
    self.file = file
    gzbuffer(file, 1 << 17)
  }

  deinit { gzclose(file) }

  /// How much of the file itself has been read.
  package var offset: Int { max(0, Int(gzoffset(file))) }

  /// Appends up to `count` bytes, and says whether there were any.
  package func read(_ count: Int, into buffer: inout [UInt8]) throws -> Bool {
    let piece = [UInt8](unsafeUninitializedCapacity: count) { memory, filled in
      filled = max(0, Int(gzread(file, memory.baseAddress, UInt32(count))))
    }
    var code = Z_OK
    let message = String(cString: gzerror(file, &code)).split(separator: ": ").last ?? ""
    guard code == Z_OK else {
      let cause =
        code == Z_BUF_ERROR
        ? "it is truncated; download it again" : code == Z_ERRNO ? message : "it is corrupt (\(message))"
      throw PlacesError(.invalidInput, "cannot read \(name): \(cause)")
    }
    produced += piece.count
    // A pipe does not tell its offset, so its expansion cannot be judged.
    guard offset == 0 || produced <= Self.expansionAllowance + offset * Self.greatestExpansion else {
      throw PlacesError(.limitExceeded, "\(name) unpacks to over \(Self.greatestExpansion) times its size")
    }
    if buffer.isEmpty { buffer = piece } else { buffer += piece }
    return !piece.isEmpty
  }

  func readAll(limit: Int) throws -> [UInt8] {
    var bytes: [UInt8] = []
    while try read(1 << 20, into: &bytes) {
      guard bytes.count <= limit else { throw PlacesError(.limitExceeded, "\(name) is larger than \(limit >> 20) MiB") }
    }
    return bytes
  }
}

extension String {
  /// The text of UTF-8 bytes. Any other encoding is refused, not guessed.
  init(utf8 bytes: some Sequence<UInt8>) throws {
    guard let text = String(validating: bytes, as: UTF8.self) else { throw PlacesError.notUTF8 }
    self = text
  }
}

extension PlacesError {
  static let notUTF8 = PlacesError(
    .invalidInput, "it is not UTF-8 text; save it again in that encoding (CSV UTF-8), or export it as GPX")
}

extension [UInt8] {
  static let byteOrderMark: [UInt8] = [0xef, 0xbb, 0xbf]
}
