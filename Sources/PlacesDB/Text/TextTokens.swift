/// The tokens under which `text_index` files an article, and those that a query asks it for.
///
/// A title gives its trigrams and the first one and two letters of each word. A description gives `_` and the starts
/// of its words; a type gives `#` and itself, and a position its cells. The index only narrows the search: every row is
/// tested again.
struct TextTokens {
  private static let descriptionPrefixLengths = [1, 2, 3, 5]

  private(set) var utf8: [UInt8] = []
  private var text = FoldedText()

  mutating func replace(with article: IndexedText) {
    utf8.removeAll(keepingCapacity: true)
    GridTokens.append(at: article.position, to: &utf8)
    text.replace(with: article.title)
    for start in text.letters.indices {
      let room = lettersBeforeSpace(from: start, atMost: 3)
      if room == 3 { append(start..<start + 3) }
      guard text.startsWord(at: start) else { continue }
      append(start..<start + 1)
      if room >= 2 { append(start..<start + 2) }
    }
    text.replace(with: article.description ?? "")
    for start in text.letters.indices where text.startsWord(at: start) {
      let room = lettersBeforeSpace(from: start, atMost: 5)
      for length in Self.descriptionPrefixLengths where length <= room {
        utf8.append(UInt8(ascii: "_"))
        append(start..<start + length)
      }
    }
    if let type = article.type {
      utf8.append(UInt8(ascii: "#"))
      utf8.append(contentsOf: type.utf8)
    }
  }

  mutating func replace(withWordsOf title: String) {
    utf8.removeAll(keepingCapacity: true)
    NameTokens.append(ofTitle: title, to: &utf8, using: &text)
  }

  /// What every match satisfies. There must be a term or a type.
  static func formula(for query: TextQuery?, titleOnly: Bool, types: Set<String>) -> TokenFormula {
    func token(_ letters: ArraySlice<FoldedText.Letter>) -> String { String(letters: letters.map(\.scalar)) }
    var formula = TokenFormula()
    for term in query?.terms ?? [] {
      let parts = term.parts
      var title = term.needsWordStart ? [token(parts[0])] : []
      // Every third trigram and the last hold all the letters, and are fewer lists to intersect.
      for part in parts where part.count >= 3 {
        let starts = Array(stride(from: 0, to: part.count - 3, by: 3)) + [part.count - 3]
        title += starts.map { token(part.dropFirst($0).prefix(3)) }
      }
      let length = descriptionPrefixLengths.last { $0 <= parts[0].count } ?? 1
      formula.clauses.append(titleOnly ? [title] : [title, ["_" + token(parts[0].prefix(length))]])
    }
    formula.require(anyOf: types.map { "#" + $0 })
    return formula
  }

  @inline(__always)
  private func lettersBeforeSpace(from start: Int, atMost limit: Int) -> Int {
    var count = 1
    while count < limit, start + count < text.letters.count, text.letters[start + count].gap != .space { count += 1 }
    return count
  }

  @inline(__always)
  private mutating func append(_ range: Range<Int>) {
    for index in range { utf8.append(scalar: text.letters[index].scalar) }
    utf8.append(UInt8(ascii: " "))
  }
}
