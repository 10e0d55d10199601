/// The text before a page's first heading, as the search index has it. It comes with the page's rank at no further
/// request, but is not always as good as the introduction that TextExtracts gives.
///
/// MediaWiki's `WikiTextStructure` makes one line of it, and keeps much that TextExtracts removes: every `div`, hidden
/// coordinates, pronunciations, notes such as "[citation needed]", and error messages.
struct OpeningText {
  /// A longer text would be hard to read without its paragraphs.
  private static let maximumByteCount = 600
  /// Signs of notes, style sheets, coordinates and pronunciations.
  private static let markupSigns = Set("[{/°ⓘ".unicodeScalars)

  let text: String

  /// `nil` unless the text is short and reads as plain sentences.
  init?(_ text: String) {
    guard text.utf8.count <= Self.maximumByteCount, text.last?.isPunctuation == true,
      Self.markupSigns.isDisjoint(with: text.unicodeScalars), !text.contains(" error")
    else { return nil }
    self.text = text
  }

  func hasSameWords(as introduction: String) -> Bool {
    text.split(whereSeparator: \.isWhitespace) == introduction.split(whereSeparator: \.isWhitespace)
  }
}
