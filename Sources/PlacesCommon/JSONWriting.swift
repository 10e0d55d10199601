import PlacesDB

// The one writer of JSON. A long answer goes to its buffer piece by piece, and any other value goes the same way.

/// Writes the elements of a JSON list to a buffer.
@usableFromInline
package struct JSONList {
  @usableFromInline let text: TextBuffer
  @usableFromInline var isEmpty = true

  package init(in text: TextBuffer) {
    self.text = text
    text.append(ascii: "[")
  }

  package func close() { text.append(ascii: "]") }

  /// The caller appends the element.
  @inlinable @inline(__always)
  package mutating func beginElement() {
    if !isEmpty { text.append(literal: ", ") }
    isEmpty = false
  }
}

/// Writes the members of a JSON object to a buffer. `nil` is `null`.
@usableFromInline
package struct JSONObject {
  @usableFromInline package let text: TextBuffer
  @usableFromInline var isEmpty = true

  package init(in text: TextBuffer) {
    self.text = text
    text.append(ascii: "{")
  }

  /// Goes on with an object that has been opened and given a member elsewhere.
  package init(continuingIn text: TextBuffer) {
    self.text = text
    isEmpty = false
  }

  package func close() { text.append(ascii: "}") }

  /// The caller appends the value. A name needs no escaping.
  @inlinable @inline(__always)
  package mutating func begin(_ name: StaticString) {
    if isEmpty { text.append(ascii: "\"") } else { text.append(literal: ", \"") }
    text.append(literal: name)
    text.append(literal: "\": ")
    isEmpty = false
  }

  /// The caller appends the value. The key may be any text.
  package mutating func begin(key: String) {
    if !isEmpty { text.append(literal: ", ") }
    key.withBytes(text.append(jsonString:))
    text.append(literal: ": ")
    isEmpty = false
  }

  package mutating func add(key: String, _ value: String?) {
    begin(key: key)
    if let value { value.withBytes(text.append(jsonString:)) } else { text.append(literal: "null") }
  }

  @inlinable @inline(__always)
  package mutating func add<Value>(_ name: StaticString, _ value: Value?, appending append: (Value) -> Void) {
    begin(name)
    if let value { append(value) } else { text.append(literal: "null") }
  }

  /// For a string that is known to need no escaping.
  @inlinable @inline(__always)
  package mutating func add<Value>(_ name: StaticString, _ value: Value?, quoting append: (Value) -> Void) {
    begin(name)
    guard let value else { return text.append(literal: "null") }
    text.append(ascii: "\"")
    append(value)
    text.append(ascii: "\"")
  }

  @inlinable @inline(__always)
  package mutating func add(_ name: StaticString, _ value: Int?) {
    add(name, value, appending: { [text] in text.append($0) })
  }

  @inlinable @inline(__always)
  package mutating func add(_ name: StaticString, _ value: Bool) {
    begin(name)
    if value { text.append(literal: "true") } else { text.append(literal: "false") }
  }

  @inlinable @inline(__always)
  package mutating func add(_ name: StaticString, _ value: Double?) {
    add(name, value?.isFinite == true ? value : nil, appending: { [text] in text.append($0) })
  }

  /// To the decimetre, as Wikipedia gives distances.
  @inlinable @inline(__always)
  package mutating func add(_ name: StaticString, meters distance: Distance?) {
    add(name, distance?.meters.rounded(decimals: 1))
  }

  @inlinable @inline(__always)
  package mutating func add(_ name: StaticString, _ value: String?) {
    add(name, value, appending: { [text] in $0.withBytes(text.append(jsonString:)) })
  }

  @inlinable @inline(__always)
  package mutating func add(_ name: StaticString, bytes: UnsafeRawBufferPointer?) {
    add(name, bytes, appending: { [text] in text.append(jsonString: $0) })
  }
}
