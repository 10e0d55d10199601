/// The first letters of a title, as someone types them.
struct TitleStart: Equatable {
  let letters: [FoldedText.Letter]

  init(_ text: String) { letters = FoldedText(text).letters }

  /// Punctuation may be left out or typed as a space, but the words must part where the title's do.
  func starts(_ title: String) -> Bool {
    let own = FoldedText(title).letters
    return own.count >= letters.count
      && zip(letters, own).allSatisfy { typed, found in
        typed.scalar == found.scalar
          && (typed.gap == .none ? found.gap != .space : typed.gap != .space || found.gap != .none)
      }
  }
}
