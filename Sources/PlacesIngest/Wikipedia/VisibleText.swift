/// The words that a browser would show of a fragment of HTML, or `nil` if there are none.
package func visibleText(ofHTML html: String) -> String? {
  let named: [Substring: String] = [
    "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "nbsp": " ", "copy": "©",
  ]
  let text = withoutTags(html.prefix(4000)).replacing(/&(#x|#|)(\w{1,8});/) { entity in
    let scalar = UInt32(entity.2, radix: entity.1 == "#x" ? 16 : 10).flatMap(Unicode.Scalar.init)
    return (entity.1.isEmpty ? named[entity.2] : scalar.map(String.init)) ?? String(entity.0)
  }
  let words = text.split(whereSeparator: \.isWhitespace)
  return words.isEmpty ? nil : words.joined(separator: " ")
}

/// Also without hidden elements: Commons keeps a copy of the author in one, for machines.
private func withoutTags(_ html: Substring) -> String {
  var text = ""
  var rest = html
  /// The hidden element, and those of its name that are open inside it.
  var hidden: [String] = []
  let tagPattern = /<(?<slash>\/?)(?<name>\w*)(?<attributes>[^<>]*)>/
  let hidingStyle = /display\s*:\s*none/
  while let tag = rest.firstMatch(of: tagPattern) {
    let name = tag.name.lowercased()
    if hidden.isEmpty { text += rest[..<tag.range.lowerBound] }
    rest = rest[tag.range.upperBound...]
    if ["br", "p", "div", "li", "td"].contains(name) { text += " " }
    guard !["br", "hr", "img", "link", "meta"].contains(name) else { continue }
    if !tag.slash.isEmpty {
      if hidden.last == name { hidden.removeLast() }
    } else if hidden.isEmpty ? name == "style" || tag.attributes.contains(hidingStyle) : hidden[0] == name {
      hidden.append(name)
    }
  }
  return hidden.isEmpty ? text + rest : text
}
