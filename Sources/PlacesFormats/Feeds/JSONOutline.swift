import PlacesDB

/// What Foundation's parser does not tell: how deep the text nests, and on which line each entry starts.
struct JSONOutline {
  /// For each list in the root, by its key; for a root that is a list, by the empty key.
  private(set) var elementLines: [String: [Int]] = [:]
  let isCutShort: Bool

  init(_ bytes: ArraySlice<UInt8>) throws {
    var open = [UInt8]()
    var line = 1
    var key = ""
    var expectsElement = false
    var index = bytes.startIndex
    while index < bytes.endIndex {
      defer { index += 1 }
      let byte = bytes[index]
      if byte == UInt8(ascii: "\n") { line += 1 }
      guard byte > UInt8(ascii: " ") else { continue }
      if expectsElement { elementLines[key, default: []].append(line) }
      switch byte {
      case UInt8(ascii: "\""):
        let start = index + 1
        repeat {
          index += bytes[index] == UInt8(ascii: "\\") ? 2 : 1
        } while index < bytes.endIndex && bytes[index] != byte
        if open == [UInt8(ascii: "{")] {
          key = String(decoding: bytes[start..<min(index, bytes.endIndex)], as: UTF8.self)
        }
      case UInt8(ascii: "["), UInt8(ascii: "{"):
        open.append(byte)
        guard open.count <= GeoDocument.greatestDepth else {
          throw PlacesError(.limitExceeded, "line \(line) nests deeper than \(GeoDocument.greatestDepth) levels")
        }
      case UInt8(ascii: "]"), UInt8(ascii: "}"): _ = open.popLast()
      default: break
      }
      let isInList =
        open.last == UInt8(ascii: "[") && (open.count == 1 || open.count == 2 && open[0] == UInt8(ascii: "{"))
      expectsElement = isInList && (byte == UInt8(ascii: "[") || byte == UInt8(ascii: ","))
    }
    isCutShort = !open.isEmpty
  }
}
