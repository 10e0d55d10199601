import Foundation
import PlacesDB

/// Cuts valid JSON into its parts as they were typed. Foundation's parser loses the order of keys and numbers' digits.
struct JSONText {
  private let bytes: Slice<UnsafeRawBufferPointer>

  init(_ bytes: Slice<UnsafeRawBufferPointer>) { self.bytes = bytes.drop { $0 <= UInt8(ascii: " ") } }

  /// What the commas part, for text that stands between a list's or an object's brackets.
  var items: [JSONText] { pieces(partedBy: ",") }

  /// Nothing, unless it is an object.
  var members: [Property] { fields.map { Property(name: $0[0].value.text ?? "", value: $0[1].value) } }

  subscript(key: String) -> JSONText? { fields.last { $0[0].value.text == key }?[1] }

  /// Each is a key and its value.
  private var fields: [[JSONText]] {
    bytes.first == UInt8(ascii: "{") ? inner.map { $0.pieces(partedBy: ":") }.filter { $0.count == 2 } : []
  }

  /// The items of a list or an object, without the empty one after a stray last comma.
  private var inner: [JSONText] {
    let end = bytes.lastIndex { $0 > UInt8(ascii: " ") } ?? bytes.startIndex
    return JSONText(bytes[..<end].dropFirst()).items.filter { !$0.bytes.isEmpty }
  }

  /// Anything but a string, on one line.
  private var line: String {
    switch bytes.first {
    case UInt8(ascii: "["): JSON(inner.map(\.value.json)).description
    case UInt8(ascii: "{"): "{" + members.map { "\(JSON($0.name)): \($0.value.json)" }.joined(separator: ", ") + "}"
    default: String(decoding: bytes.prefix { $0 > UInt8(ascii: " ") }, as: UTF8.self)
    }
  }

  private var value: TypedValue {
    guard bytes.first != UInt8(ascii: "n") else { return .missing }
    guard bytes.first == UInt8(ascii: "\"") else { return .json(line) }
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
