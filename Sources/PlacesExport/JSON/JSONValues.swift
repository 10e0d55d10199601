import PlacesCommon
import PlacesDB

// Writing a ``JSON`` value, and the cells of a user's table.

extension JSONObject {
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

  package mutating func add(_ name: StaticString, _ value: JSON) {
    add(name, value, appending: text.append(json:))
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
