/// The words of a title or a description, in which the entries of a vocabulary can be looked up.
struct Phrase {
  private static let maximumNounWordCount = 3
  private static let longestHyphenatedEnding = 3
  /// No marker or start of a title has more letters than this in a script without spaces.
  private static let longestUnspacedEntry = 8
  private static let keyOfAnd = Vocabulary.key(of: "and")

  private let vocabulary: Vocabulary
  private var text = FoldedText()
  /// Where each word starts among the letters, and then where the last one ends.
  private var starts: [Int] = []
  /// The number of words before the first preposition or the like.
  private(set) var headCount = 0

  init(_ vocabulary: Vocabulary) { self.vocabulary = vocabulary }

  var wordCount: Int { starts.count - 1 }

  /// Reuses the storage, for loops over many texts.
  mutating func replace(with source: String) {
    text.replace(with: source)
    starts.removeAll(keepingCapacity: true)
    for index in text.letters.indices where text.letters[index].gap != .none { starts.append(index) }
    starts.append(text.letters.count)
    headCount = (0..<wordCount).first(where: endsHead) ?? wordCount
  }

  var firstAnd: Int? { (0..<headCount).dropFirst().first { key(of: $0) == Self.keyOfAnd } }

  /// Whether a word before the first preposition says that the subject is not there, as in "lost palace".
  ///
  /// A word that the preposition completes, as in "town destroyed by", is left to `saysRazed`, which ruins can overrule.
  var saysGone: Bool {
    let leadsOn = headCount < wordCount && vocabulary.has(.razed, key: key(from: headCount - 1, through: headCount))
    return hasMarker(.gone, among: 0..<(leadsOn ? headCount - 1 : headCount))
  }

  /// Whether any word says that the subject was pulled down, and none that something of it stands.
  var saysRazed: Bool { hasMarker(.razed, among: 0..<wordCount) && !hasMarker(.standing, among: 0..<wordCount) }

  /// Whether the subject is called ancient. The word after the preposition counts too, as in "town in ancient Lycia".
  var saysAncient: Bool { hasMarker(.ancient, among: 0..<min(headCount + 2, wordCount)) }

  /// Whether the subject is a thing that may have become a museum, such as a ship.
  var mayBeExhibit: Bool { hasMarker(.exhibit, among: 0..<headCount) }

  /// Whether any word says that the subject is kept to be looked at.
  var saysDisplayed: Bool { hasMarker(.displayed, among: 0..<wordCount) }

  /// Whether a marker stands anywhere among the letters, which is how to find one in a script without spaces.
  func hasInside(_ marker: Vocabulary.Marker) -> Bool {
    for end in text.letters.indices {
      var digest = Digest()
      for letter in text.letters[...end].suffix(Self.longestUnspacedEntry).reversed() {
        digest.add(word: UInt64(letter.scalar))
        if vocabulary.has(marker, key: digest.value) { return true }
      }
    }
    return false
  }

  /// Whether a word is a year, of four digits.
  func isYear(_ word: Int) -> Bool {
    let letters = text.letters[starts[word]..<starts[word + 1]]
    return letters.count == 4 && letters.allSatisfy { (0x30...0x39).contains($0.scalar) }
      && letters.first?.scalar ?? 0 <= 0x32
  }

  /// Whether punctuation joins the word to the one before it.
  func isHyphenated(_ word: Int) -> Bool { word < wordCount && text.letters[starts[word]].gap == .punctuation }

  /// The longest noun that ends with this word, or with its singular.
  func noun(endingWith word: Int, in context: Vocabulary.Context) -> Vocabulary.Noun? {
    let end = starts[word + 1]
    let isPlural = end - starts[word] > 3 && text.letters[end - 1].scalar == UInt8(ascii: "s")
    if let noun = noun(endingWith: word, before: end, in: context) { return noun }
    guard isPlural else { return nil }
    let isSibilant =
      text.letters[end - 2].scalar == UInt8(ascii: "e") && text.letters[end - 3].scalar == UInt8(ascii: "h")
    return noun(endingWith: word, before: end - (isSibilant ? 2 : 1), in: context)
  }

  /// The longest noun that starts with this word.
  func noun(startingWith word: Int, in context: Vocabulary.Context) -> Vocabulary.Noun? {
    for last in (word..<min(word + Self.maximumNounWordCount, wordCount)).reversed() {
      if let noun = vocabulary.noun(key: key(from: word, through: last), in: context) { return noun }
    }
    return nil
  }

  /// The noun that is all of the phrase.
  func wholeNoun(in context: Vocabulary.Context) -> Vocabulary.Noun? {
    vocabulary.noun(key: key(ofLetters: text.letters.indices), in: context)
  }

  /// The noun of exactly three words around the first preposition, as "place of worship" or "hôtel de ville".
  func nounAcrossBreak(in context: Vocabulary.Context) -> Vocabulary.Noun? {
    guard headCount + 1 < wordCount else { return nil }
    return vocabulary.noun(key: key(from: headCount - 1, through: headCount + 1), in: context)
  }

  /// The longest noun that the word's last letters spell, or all of its letters.
  func suffix(of word: Int, in context: Vocabulary.Context) -> Vocabulary.Noun? {
    var digest = Digest()
    var found: Vocabulary.Noun?
    for letter in text.letters[starts[word]..<starts[word + 1]].reversed() {
      digest.add(word: UInt64(letter.scalar))
      found = vocabulary.noun(key: digest.value, in: context) ?? found
    }
    return found
  }

  /// The longest noun that the phrase's first letters spell.
  func prefix(in context: Vocabulary.Context) -> Vocabulary.Noun? {
    for last in text.letters.indices.prefix(Self.longestUnspacedEntry).reversed() {
      if let noun = vocabulary.noun(key: key(ofLetters: 0..<last + 1), in: context) { return noun }
    }
    return nil
  }

  /// The longest ending of a word in an English title. A short one counts only after a hyphen, as in Kinkaku-ji.
  func ending(of word: Int) -> Vocabulary.Noun? {
    var digest = Digest()
    var found: Vocabulary.Noun?
    let end = starts[word + 1]
    for index in (starts[word]..<end).reversed() {
      digest.add(word: UInt64(text.letters[index].scalar))
      let isShort = end - index <= Self.longestHyphenatedEnding
      guard !isShort || text.letters[index].gap == .punctuation && word == wordCount - 1 else { continue }
      found = vocabulary.noun(key: digest.value, in: .titleEnding) ?? found
    }
    return found
  }

  private func noun(endingWith word: Int, before end: Int, in context: Vocabulary.Context) -> Vocabulary.Noun? {
    var digest = Digest()
    var found: Vocabulary.Noun?
    for index in (starts[max(0, word + 1 - Self.maximumNounWordCount)]..<end).reversed() {
      digest.add(word: UInt64(text.letters[index].scalar))
      if text.letters[index].gap != .none { found = vocabulary.noun(key: digest.value, in: context) ?? found }
    }
    return found
  }

  private func endsHead(_ word: Int) -> Bool {
    guard word > 0, !isHyphenated(word), isMarked(word, as: .break) else { return false }
    return !vocabulary.has(.collective, key: key(from: word - 1, through: word))
  }

  /// Whether one of the words is a marker, by itself or together with the next.
  private func hasMarker(_ marker: Vocabulary.Marker, among words: Range<Int>) -> Bool {
    words.contains { word in
      isMarked(word, as: marker)
        || word + 1 < wordCount && vocabulary.has(marker, key: key(from: word, through: word + 1))
    }
  }

  private func isMarked(_ word: Int, as marker: Vocabulary.Marker) -> Bool {
    vocabulary.has(marker, key: key(of: word))
  }

  private func key(of word: Int) -> Int { key(from: word, through: word) }

  private func key(from first: Int, through last: Int) -> Int { key(ofLetters: starts[first]..<starts[last + 1]) }

  private func key(ofLetters indexes: Range<Int>) -> Int {
    var digest = Digest()
    for index in indexes.reversed() { digest.add(word: UInt64(text.letters[index].scalar)) }
    return digest.value
  }
}
