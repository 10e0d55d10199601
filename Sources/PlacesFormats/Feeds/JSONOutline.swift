import PlacesDB

/// What Foundation's parser does not tell: how deep the text nests, how much it holds, and where the entries of its lists lie.
struct JSONOutline {
  /// The root, or a list directly in it.
  struct List {
    /// The line on which each entry starts.
    fileprivate(set) var lines: [Int32] = []
    /// The bytes of its entries, in runs that are short enough to parse one at a time.
    fileprivate(set) var runs: [Range<Int>] = []
  }

  /// Counts the text's values and positions as they come, so that too large a file is refused before it is parsed.
  private struct Tally {
    let limits: FileLimits
    var valueCount = 0
    var positionCount = 0
    var hasOpenedInnerList = false

    /// `byte` is no white space, and not inside a string. `bracket` opened the list or the object that it is in.
    mutating func add(_ byte: UInt8, within bracket: UInt8?) throws {
      switch Unicode.Scalar(byte) {
      case ",", "[", "{":
        valueCount += 1
        try limits.check(jsonValueCount: valueCount)
      // A position of a GeoJSON line or ring is a list within a list, and starts with a number.
      case "-" where hasOpenedInnerList, "0"..."9" where hasOpenedInnerList:
        positionCount += 1
        try limits.check(pointCount: positionCount)
      default:
        break
      }
      hasOpenedInnerList = byte == UInt8(ascii: "[") && bracket == byte
    }
  }

  private static let runBytes = 1 << 15

  /// The root, if that is a list.
  private(set) var rootList: List?
  /// By key.
  private(set) var lists: [String: List] = [:]
  private(set) var isCutShort = false

  init(_ bytes: UnsafeRawBufferPointer, firstLine: Int, limits: FileLimits?) throws {
    var open: [UInt8] = []
    var line = firstLine
    var key = ""
    var list = List()
    var runStart = 0
    var expectsEntry = false
    var tally = limits.map { Tally(limits: $0) }
    var isInList: Bool {
      open.last == UInt8(ascii: "[") && (open.count == 1 || open.count == 2 && open[0] == UInt8(ascii: "{"))
    }
    var index = 0
    while index < bytes.count {
      defer { index += 1 }
      let byte = bytes[index]
      if byte == UInt8(ascii: "\n") { line += 1 }
      guard byte > UInt8(ascii: " ") else { continue }
      if expectsEntry { list.lines.append(Int32(clamping: line)) }
      expectsEntry = false
      try tally?.add(byte, within: open.last)
      switch byte {
      case UInt8(ascii: "\""):
        let end = Self.endOfString(in: bytes, from: index)
        if open.count == 1, open[0] == UInt8(ascii: "{") {
          key = String(decoding: bytes[index + 1..<end], as: UTF8.self)
        }
        index = end
      case UInt8(ascii: "["), UInt8(ascii: "{"):
        open.append(byte)
        guard open.count <= GeoReader.greatestDepth else { throw PlacesError.tooDeep.at(line: line) }
        guard isInList else { break }
        list = List()
        runStart = index + 1
        expectsEntry = true
      case UInt8(ascii: ",") where isInList:
        expectsEntry = true
        guard index - runStart >= Self.runBytes else { break }
        list.runs.append(runStart..<index)
        runStart = index + 1
      case UInt8(ascii: "]"), UInt8(ascii: "}"):
        if isInList {
          list.runs.append(runStart..<index)
          if open.count == 1 { rootList = list } else { lists[key] = list }
        }
        _ = open.popLast()
      default: break
      }
    }
    isCutShort = !open.isEmpty
  }

  /// The closing quote, or the end of the text.
  static func endOfString(in bytes: UnsafeRawBufferPointer, from opening: Int) -> Int {
    var index = opening + 1
    while index < bytes.count, bytes[index] != UInt8(ascii: "\"") {
      index += bytes[index] == UInt8(ascii: "\\") ? 2 : 1
    }
    return min(index, bytes.count)
  }
}

extension PlacesError {
  static let entryTooLarge = PlacesError(.limitExceeded, "an entry is larger than \(Feed.greatestByteCount >> 20) MiB")
  static let tooDeep = PlacesError(.limitExceeded, "it nests deeper than \(GeoReader.greatestDepth) levels")
}
