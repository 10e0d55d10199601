/// The tokens under which the text index files an article, and those that a query asks it for.
///
/// | From | Tokens |
/// |---|---|
/// | The title | Its trigrams, and the first one and two letters of each word |
/// | The title | `__` and each whole word; `__` and the ``NameToken`` of what stands before a qualifier |
/// | The title | `#_` and its first one, two and three letters; `##` and its first ten, if it has more than three |
/// | The description | `_` and the starts of each word |
/// | The type | `#` and the type |
struct TextTokens {
  private static let descriptionPrefixLengths = [1, 2, 3, 5]

  private static let wholeMark = "__"
  /// Many titles share a short start, so each has a list. The titles of a longer start are a run of tokens.
  private static let shortStartMark = "#_"
  private static let shortStartLength = 3
  private static let longStartMark = "##"
  private static let longStartLength = 10

  /// The article's tokens in UTF-8, separated by spaces.
  private(set) var utf8: [UInt8] = []
  private var text = FoldedText()

  mutating func replace(with article: RecordView) {
    utf8.removeAll(keepingCapacity: true)
    let title = article[.title] ?? ""
    text.replace(with: title)
    for start in text.letters.indices {
      let available = lettersBeforeSpace(from: start, atMost: 3)
      if available == 3 { append(start..<start + 3) }
      guard text.startsWord(at: start) else { continue }
      append(start..<start + 1)
      if available >= 2 { append(start..<start + 2) }
    }
    for end in text.letters.indices.prefix(Self.shortStartLength) {
      for byte in Self.shortStartMark.utf8 { utf8.append(byte) }
      append(0..<end + 1)
    }
    if text.letters.count > Self.shortStartLength {
      for byte in Self.longStartMark.utf8 { utf8.append(byte) }
      append(0..<min(text.letters.count, Self.longStartLength))
    }
    appendWholeWords(ofTitle: title)
    text.replace(with: article[.description] ?? "")
    for start in text.letters.indices where text.startsWord(at: start) {
      let available = lettersBeforeSpace(from: start, atMost: 5)
      for length in Self.descriptionPrefixLengths where length <= available {
        utf8.append(UInt8(ascii: "_"))
        append(start..<start + length)
      }
    }
    if let type = article.bytes(of: .type) {
      utf8.append(UInt8(ascii: "#"))
      utf8.append(contentsOf: type)
    }
  }

  static func wholeWord(_ letters: [UInt32], isPrefix: Bool = false) -> TokenFormula.Token {
    TokenFormula.Token(text: wholeMark + String(letters: letters), isPrefix: isPrefix)
  }

  /// What the titles with this start satisfy. `query` has its letters too, and any other words that must be found.
  static func formula(for start: TitleStart, in query: TextQuery?) -> TokenFormula {
    let letters = String(letters: start.letters.prefix(longStartLength).map(\.scalar))
    let isShort = start.letters.count <= shortStartLength
    let token = TokenFormula.Token(text: (isShort ? shortStartMark : longStartMark) + letters, isPrefix: !isShort)
    var formula = TokenFormula(allOf: [token])
    guard start.letters.count > longStartLength, var own = query else { return formula }
    // The later words are the likelier to narrow down what the start leaves.
    own.keepTerms(ofFirstLetters: start.letters.count)
    formula.clauses += Self.formula(for: own, titleOnly: true, types: []).clauses.reversed()
    return formula
  }

  /// The token of the titles that are this name with a qualifier.
  static func qualifiedName(_ letters: [UInt32]) -> TokenFormula.Token {
    TokenFormula.Token(text: wholeMark + NameToken.of(letters))
  }

  /// What every match satisfies. There must be a term or a type.
  static func formula(for query: TextQuery?, titleOnly: Bool, types: Set<String>) -> TokenFormula {
    func token(_ letters: ArraySlice<FoldedText.Letter>, after mark: String = "") -> TokenFormula.Token {
      TokenFormula.Token(text: mark + String(letters: letters.map(\.scalar)))
    }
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
      formula.clauses.append(titleOnly ? [title] : [title, [token(parts[0].prefix(length), after: "_")]])
    }
    formula.require(anyOf: types.sorted().map { TokenFormula.Token(text: "#" + $0) })
    return formula
  }

  /// `text` holds the folded title.
  private mutating func appendWholeWords(ofTitle title: String) {
    for letter in text.letters {
      if letter.gap != .none { appendWholeMark() }
      utf8.append(scalar: letter.scalar)
    }
    let name = QualifiedName(title)
    if !name.qualifier.isEmpty {
      text.replace(with: name.base)
      appendWholeMark()
      NameToken.append(of: text.letters.lazy.map(\.scalar), to: &utf8)
    }
    utf8.append(UInt8(ascii: " "))
  }

  private mutating func appendWholeMark() {
    utf8.append(UInt8(ascii: " "))
    for byte in Self.wholeMark.utf8 { utf8.append(byte) }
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
