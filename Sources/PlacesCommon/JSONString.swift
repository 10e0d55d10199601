import PlacesDB

// The escaping of JSON strings.

extension TextBuffer {
  package func append(jsonEscape unit: UInt16) { append("\\u" + String(Int(unit) + 0x10000, radix: 16).dropFirst()) }

  @usableFromInline
  package func append(jsonString bytes: UnsafeRawBufferPointer) {
    let ones: UInt64 = 0x0101_0101_0101_0101
    @inline(__always) func eight(_ scalar: Unicode.Scalar) -> UInt64 { ones &* UInt64(scalar.value) }
    let start = count
    // Most text is plain ASCII. The copy is tested eight bytes at a time, since it has room for padding.
    append(upTo: bytes.count + 9) { buffer in
      let copy = buffer + 1
      UnsafeMutableRawBufferPointer(start: copy, count: bytes.count).copyMemory(from: bytes)
      copy.storeBytes(of: eight(" "), toByteOffset: bytes.count, as: UInt64.self)
      var found: UInt64 = 0
      for offset in stride(from: 0, to: bytes.count, by: 8) {
        let word = copy.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
        // A byte's top bit comes on if it is past `~`, before the space, a quotation mark or a backslash.
        found |= word | (word &+ ones) | (word &- eight(" "))
        found |= ((word ^ eight("\"")) &- ones) | ((word ^ eight("\\")) &- ones)
      }
      guard found & (ones << 7) == 0 else { return 0 }
      buffer.storeBytes(of: UInt8(ascii: "\""), as: UInt8.self)
      copy.storeBytes(of: UInt8(ascii: "\""), toByteOffset: bytes.count, as: UInt8.self)
      return bytes.count + 2
    }
    if count == start { append(unusualJSONString: bytes) }
  }

  /// Most of what is not ASCII needs no escaping either. A damaged file may hold what is not even UTF-8.
  private func append(unusualJSONString bytes: UnsafeRawBufferPointer) {
    var parser = UTF8.ForwardParser()
    var rest = bytes.makeIterator()
    append(ascii: "\"")
    defer { append(ascii: "\"") }
    while true {
      switch parser.parseScalar(from: &rest) {
      case .valid(let encoded) where !Self.needsEscape(UTF8.decode(encoded)): continue
      case .valid, .error: return append(escaping: String(decoding: bytes, as: UTF8.self))
      case .emptyInput: return append(bytes: bytes)
      }
    }
  }

  private static func needsEscape(_ scalar: Unicode.Scalar) -> Bool {
    scalar.isDisruptive || scalar == "\"" || scalar == "\\"
  }

  private func append(escaping text: String) {
    for scalar in text.unicodeScalars {
      if scalar.isDisruptive {
        scalar.utf16.forEach(append(jsonEscape:))
      } else {
        if Self.needsEscape(scalar) { append(ascii: "\\") }
        append(String(scalar))
      }
    }
  }
}
