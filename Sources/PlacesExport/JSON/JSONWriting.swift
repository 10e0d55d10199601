import PlacesCommon
import PlacesDB

// The one writer of JSON. A long answer goes to its buffer piece by piece, and a ``JSON`` value goes the same way.

/// Writes the elements of a JSON list to a buffer.
package struct JSONList {
  private let text: TextBuffer
  private var isEmpty = true

  package init(in text: TextBuffer) {
    self.text = text
    text.append(ascii: "[")
  }

  package func close() { text.append(ascii: "]") }

  /// The caller appends the element.
  @inline(__always)
  package mutating func beginElement() {
    if !isEmpty { text.append(literal: ", ") }
    isEmpty = false
  }
}

/// Writes the members of a JSON object to a buffer. `nil` is `null`.
package struct JSONObject {
  let text: TextBuffer
  private var isEmpty = true

  package init(in text: TextBuffer) {
    self.text = text
    text.append(ascii: "{")
  }

  /// Goes on with an object that has been opened and given a member elsewhere.
  init(continuingIn text: TextBuffer) {
    self.text = text
    isEmpty = false
  }

  package func close() { text.append(ascii: "}") }

  /// The caller appends the value. A name needs no escaping.
  @inline(__always)
  package mutating func begin(_ name: StaticString) {
    if isEmpty { text.append(ascii: "\"") } else { text.append(literal: ", \"") }
    text.append(literal: name)
    text.append(literal: "\": ")
    isEmpty = false
  }

  /// The caller appends the value. The key may be any text.
  mutating func begin(key: String) {
    if !isEmpty { text.append(literal: ", ") }
    key.withBytes(text.append(jsonString:))
    text.append(literal: ": ")
    isEmpty = false
  }

  mutating func add(_ members: JSON.Members) {
    for (name, value) in members.all {
      begin(key: name)
      text.append(json: value)
    }
  }

  /// For the user's own columns.
  mutating func add(_ cells: [TypedValue], named names: [String]) {
    for (name, cell) in zip(names, cells) {
      begin(key: name)
      if case .json(let verbatim) = cell { text.append(verbatim) } else { text.append(json: JSON(cell.text)) }
    }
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

  @inline(__always)
  package mutating func add(_ name: StaticString, _ value: Int?) {
    add(name, value, appending: { [text] in text.append($0) })
  }
  package mutating func add(_ name: StaticString, _ value: JSON) {
    add(name, value, appending: text.append(json:))
  }

  @inline(__always)
  package mutating func add(_ name: StaticString, _ value: Bool) {
    begin(name)
    if value { text.append(literal: "true") } else { text.append(literal: "false") }
  }

  @inline(__always)
  package mutating func add(_ name: StaticString, _ value: Double?) {
    add(name, value?.isFinite == true ? value : nil, appending: { [text] in text.append($0) })
  }

  /// To the decimetre, as Wikipedia gives distances.
  @inline(__always)
  package mutating func add(_ name: StaticString, meters distance: Distance?) {
    add(name, distance?.meters.rounded(decimals: 1))
  }

  @inline(__always)
  package mutating func add(_ name: StaticString, _ value: String?) {
    add(name, value, appending: { [text] in $0.withBytes(text.append(jsonString:)) })
  }

  @inline(__always)
  mutating func add(_ name: StaticString, bytes: UnsafeRawBufferPointer?) {
    add(name, bytes, appending: { [text] in text.append(jsonString: $0) })
  }
}

extension TextBuffer {
  func append(json: JSON) {
    switch json.value {
    case .verbatim(let text): append(text)
    case .integer(let integer): append(integer)
    case .number(let number): append(number)
    case .string(let string): string.withBytes(append(jsonString:))
    case .list(let elements):
      var list = JSONList(in: self)
      for element in elements {
        list.beginElement()
        append(json: element)
      }
      list.close()
    case .object(let members):
      var object = JSONObject(in: self)
      object.add(members)
      object.close()
    }
  }

}
