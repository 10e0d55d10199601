import PlacesDB

/// Writes the members of a JSON object straight to a buffer, just as ``JSON`` prints them. `nil` is `null`.
package struct JSONObject {
  let text: TextBuffer
  private var isEmpty = true

  package init(in text: TextBuffer) {
    self.text = text
    text.append(ascii: "{")
  }

  package func close() { text.append(ascii: "}") }

  /// The caller appends the value. A name needs no escaping.
  @inline(__always)
  package mutating func begin(_ name: StaticString) {
    text.append(literal: isEmpty ? "\"" : ", \"")
    text.append(literal: name)
    text.append(literal: "\": ")
    isEmpty = false
  }

  @inline(__always)
  package mutating func add<Value>(_ name: StaticString, _ value: Value?, appending append: (Value) -> Void) {
    begin(name)
    if let value { append(value) } else { text.append(literal: "null") }
  }

  /// For a string that is known to need no escaping.
  @inline(__always)
  package mutating func add<Value>(_ name: StaticString, _ value: Value?, quoting append: (Value) -> Void) {
    begin(name)
    guard let value else { return text.append(literal: "null") }
    text.append(ascii: "\"")
    append(value)
    text.append(ascii: "\"")
  }

  package mutating func add(_ name: StaticString, _ value: Int?) {
    add(name, value, appending: { [text] in text.append($0) })
  }
  package mutating func add(_ name: StaticString, _ value: JSON) {
    add(name, value.description, appending: text.append)
  }

  package mutating func add(_ name: StaticString, _ value: Bool) {
    begin(name)
    text.append(literal: value ? "true" : "false")
  }

  package mutating func add(_ name: StaticString, _ value: Double?) {
    add(name, value?.isFinite == true ? value : nil, appending: { [text] in text.append($0) })
  }

  /// To the decimetre, as Wikipedia gives distances.
  package mutating func add(_ name: StaticString, meters distance: Distance?) {
    add(name, distance?.meters.rounded(decimals: 1))
  }

  package mutating func add(_ name: StaticString, _ value: String?) {
    add(name, value, appending: { [text] in $0.withBytes(text.append(jsonString:)) })
  }
}

extension TextBuffer {
  /// The bytes must be UTF-8.
  func append(jsonString bytes: UnsafeRawBufferPointer) {
    guard !bytes.mayBeDisruptive(orHave: "\"", "\\", "\\") else {
      return append(JSON(String(decoding: bytes, as: UTF8.self)).description)
    }
    append(ascii: "\"")
    append(bytes: bytes)
    append(ascii: "\"")
  }
}
