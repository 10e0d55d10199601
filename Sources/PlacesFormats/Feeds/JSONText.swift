import Foundation
import PlacesDB

/// Cuts valid JSON into its parts as they were typed. Foundation's parser loses the order of keys and numbers' digits.
struct JSONText {
  private let bytes: Slice<UnsafeRawBufferPointer>

  init(_ bytes: Slice<UnsafeRawBufferPointer>) { self.bytes = bytes.drop { $0 <= UInt8(ascii: " ") } }

  /// What the commas part, for text that stands between a list's or an object's brackets.
  var items: [JSONText] { pieces(partedBy: ",") }

  /// Nothing, unless it is an object.
  var members: [Property] { fields.map { Property(name: $0[0].cell.text ?? "", cell: $0[1].cell) } }

  subscript(key: String) -> JSONText? { fields.last { $0[0].cell.text == key }?[1] }

  /// Each is a key and its value.
  private var fields: [[JSONText]] {
    guard bytes.first == UInt8(ascii: "{"), let end = bytes.lastIndex(of: UInt8(ascii: "}")) else { return [] }
    return JSONText(bytes[..<end].dropFirst()).items.map { $0.pieces(partedBy: ":") }.filter { $0.count == 2 }
  }

  private var cell: Cell {
    guard bytes.first != UInt8(ascii: "n") else { return .missing }
    guard bytes.first == UInt8(ascii: "\"") else {
      // Inside a string, JSON has these only escaped.
      let line = bytes.filter { $0 >= UInt8(ascii: " ") }
      return .json(JSON(verbatim: String(decoding: line, as: UTF8.self).trimmed).asciiText)
    }
    guard bytes.contains(UInt8(ascii: "\\")) else {
      return .text(String(decoding: bytes.dropFirst().prefix { $0 != UInt8(ascii: "\"") }, as: UTF8.self))
    }
    return .text((try? JSONSerialization.jsonObject(with: Data(bytes), options: .fragmentsAllowed)) as? String ?? "")
  }

  private func pieces(partedBy mark: Unicode.Scalar) -> [JSONText] {
    var pieces: [JSONText] = []
    var start = bytes.startIndex
    var index = start
    var depth = 0
    while index < bytes.endIndex {
      switch bytes[index] {
      case UInt8(ascii: "\""): index = JSONOutline.endOfString(in: bytes.base, from: index)
      case UInt8(ascii: "["), UInt8(ascii: "{"): depth += 1
      case UInt8(ascii: "]"), UInt8(ascii: "}"): depth -= 1
      case UInt8(ascii: mark) where depth == 0:
        pieces.append(JSONText(bytes[start..<index]))
        start = index + 1
      default: break
      }
      index += 1
    }
    return pieces + [JSONText(bytes[start...])]
  }
}
