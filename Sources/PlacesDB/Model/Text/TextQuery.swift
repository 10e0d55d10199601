/// What a user typed, as terms that must all be found. It is never read as search syntax.
package struct TextQuery {
  /// A run of letters without a space. Punctuation in it may stand for punctuation, a space or nothing.
  struct Term {
    let letters: [FoldedText.Letter]

    /// The stretches between its punctuation.
    var parts: [ArraySlice<FoldedText.Letter>] { letters.split(before: { $0.gap != .none }) }

    /// One or two letters would be inside nearly everything.
    var needsWordStart: Bool { letters.count < 3 || letters[1].gap != .none || letters[2].gap != .none }

    func occurs(in text: FoldedText, insideWords: Bool) -> Bool {
      guard letters.count <= text.letters.count else { return false }
      let first = letters[0].scalar
      let anywhere = insideWords && !needsWordStart
      return (0...text.letters.count - letters.count).contains { start in
        text.letters[start].scalar == first && (anywhere || text.startsWord(at: start))
          && follows(in: text, from: start)
      }
    }

    private func follows(in text: FoldedText, from start: Int) -> Bool {
      var skippedPunctuation = false
      for offset in letters.indices.dropFirst() {
        let wanted = letters[offset]
        let found = text.letters[start + offset]
        if wanted.scalar != found.scalar || found.gap == .space && wanted.gap == .none { return false }
        if wanted.gap != .none, found.gap != .punctuation { skippedPunctuation = true }
      }
      // "AT&T" finds "ATT" and "AT T", but not "Attica" or "at the".
      let end = start + letters.count
      return !skippedPunctuation || letters.count > 3 || end == text.letters.count || text.startsWord(at: end)
    }
  }

  package static let maximumLength = 1000

  private(set) var terms: [Term]
  private var title = FoldedText()
  private var description = FoldedText()

  package init(_ text: String) throws {
    guard text.utf8.count <= Self.maximumLength else {
      throw PlacesError(.limitExceeded, "the search text is longer than \(Self.maximumLength.grouped) bytes")
    }
    terms = FoldedText(text).letters.split(before: { $0.gap == .space }).map { Term(letters: Array($0)) }
  }

  /// Drops the terms that follow that many letters.
  mutating func keepTerms(ofFirstLetters count: Int) {
    var rest = count
    terms = terms.filter { term in
      rest -= term.letters.count
      return rest >= 0
    }
  }

  /// Text with no letters in it matches nothing.
  package mutating func matches(_ article: Article, titleOnly: Bool) -> Bool {
    title.replace(with: article.title)
    var hasDescription = false
    for term in terms where !term.occurs(in: title, insideWords: true) {
      guard !titleOnly, let text = article.description else { return false }
      if !hasDescription { description.replace(with: text) }
      hasDescription = true
      guard term.occurs(in: description, insideWords: false) else { return false }
    }
    return !terms.isEmpty
  }
}

extension Array {
  fileprivate func split(before startsPart: (Element) -> Bool) -> [ArraySlice<Element>] {
    let starts = indices.filter { $0 == 0 || startsPart(self[$0]) }
    return zip(starts, starts.dropFirst() + [count]).map { self[$0..<$1] }
  }
}
