/// Abbreviates a thumbnail's address, which would be half of a record, and mostly repeats the name of its file.
///
/// A byte that UTF-8 never has stands for each of the usual parts. No address comes out longer than it was.
enum AddressShorthand {
  private typealias Bytes = UnsafeRawBufferPointer

  private enum Mark: UInt8 {
    case commons = 0xf8
    case redirect
    case fileName
    /// A slash, the width, and the part before the slash again.
    case scaledCopy
    /// In place of such a byte in the address itself, which is then damaged.
    case invalid = 0xff
  }

  private static var commons: Bytes { bytes(of: "https://upload.wikimedia.org/wikipedia/commons/thumb/") }
  private static var redirect: Bytes { bytes(of: ".wikipedia.org/wiki/Special:Redirect/file/") }
  private static var scale: Bytes { bytes(of: "/250px-") }

  /// `room` is as long as the address.
  static func abbreviate(
    _ address: UnsafeRawBufferPointer, ofFile name: UnsafeRawBufferPointer?, into room: UnsafeMutableRawBufferPointer
  ) -> UnsafeRawBufferPointer {
    var read = 0
    var written = 0
    var partStart = 0
    @inline(__always) func follows(_ bytes: Bytes, after gap: Int = 0) -> Bool {
      Bytes(rebasing: address.dropFirst(read + gap)).hasPrefix(bytes)
    }
    while read < address.count {
      var byte = address[read]
      var length = 1
      @inline(__always) func replace(_ count: Int, with mark: Mark) {
        byte = mark.rawValue
        length = count
      }
      if read == 0, follows(commons) {
        replace(commons.count, with: .commons)
      } else if read == partStart, let name, !name.isEmpty, follows(name) {
        replace(name.count, with: .fileName)
      } else if byte == UInt8(ascii: "/") {
        let part = Bytes(rebasing: address[partStart..<read])
        if follows(scale), follows(part, after: scale.count) { replace(scale.count + part.count, with: .scaledCopy) }
      } else if byte == UInt8(ascii: "."), follows(redirect) {
        replace(redirect.count, with: .redirect)
      } else if byte >= Mark.commons.rawValue {
        byte = Mark.invalid.rawValue
      }
      room[written] = byte
      written += 1
      read += length
      if startsPart(after: byte) { partStart = read }
    }
    return Bytes(rebasing: room[..<written])
  }

  static func expand(_ short: UnsafeRawBufferPointer, ofFile name: UnsafeRawBufferPointer?) -> String {
    String(unsafeUninitializedCapacity: greatestLength(of: short, ofFile: name)) {
      expand(short, ofFile: name, into: UnsafeMutableRawBufferPointer($0))
    }
  }

  /// A part is copied once at most, since a new one starts after its copy.
  static func greatestLength(of short: UnsafeRawBufferPointer, ofFile name: UnsafeRawBufferPointer?) -> Int {
    2 * (short.count + short.count { $0 >= Mark.commons.rawValue } * max(name?.count ?? 0, commons.count))
  }

  /// Returns how much of the room was used.
  static func expand(
    _ short: UnsafeRawBufferPointer, ofFile name: UnsafeRawBufferPointer?, into room: UnsafeMutableRawBufferPointer
  ) -> Int {
    var count = 0
    var partStart = 0
    @inline(__always) func append(_ bytes: Bytes) {
      UnsafeMutableRawBufferPointer(rebasing: room[count...]).copyMemory(from: bytes)
      count += bytes.count
    }
    for byte in short {
      switch byte < Mark.commons.rawValue ? nil : Mark(rawValue: byte) {
      case .commons: append(commons)
      case .redirect: append(redirect)
      case .fileName: append(name ?? Bytes(start: nil, count: 0))
      case .scaledCopy:
        let part = Bytes(rebasing: room[partStart..<count])
        append(scale)
        append(part)
      case .invalid, nil:
        room[count] = byte
        count += 1
      }
      if startsPart(after: byte) { partStart = count }
    }
    return count
  }

  @inline(__always)
  private static func startsPart(after byte: UInt8) -> Bool {
    byte == UInt8(ascii: "/") || byte >= Mark.commons.rawValue && byte != Mark.fileName.rawValue
  }

  @inline(__always)
  private static func bytes(of text: StaticString) -> Bytes {
    Bytes(start: text.utf8Start, count: text.utf8CodeUnitCount)
  }
}
