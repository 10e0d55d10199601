/// The words of a title or a description up to its first comma or bracket, in which nouns can be looked up.
struct Phrase {
  private static let maximumNounWordCount = 3
  private static let longestHyphenatedEnding = 3
  private static let keyOfAnd = Vocabulary.key(of: "and")

  private let vocabulary = Vocabulary.standard
  private var text = FoldedText()
  /// Where each word starts among the letters, and then where the last one ends.
  private var starts: [Int] = []
  /// The number of words before the first preposition or the like.
  private(set) var headCount = 0

  var wordCount: Int { starts.count - 1 }

  /// Reuses the storage, for loops over many texts.
  mutating func replace(with source: String) {
    text.replace(with: source)
    starts.removeAll(keepingCapacity: true)
    for index in text.letters.indices where text.letters[index].gap != .none { starts.append(index) }
    starts.append(text.letters.count)
    headCount =
      (0..<wordCount).first { $0 > 0 && !isHyphenated($0) && vocabulary.isBreak(key: key(of: $0)) } ?? wordCount
  }

  var firstAnd: Int? { (0..<headCount).dropFirst().first { key(of: $0) == Self.keyOfAnd } }
  var saysGone: Bool { (0..<headCount).contains { vocabulary.meansGone(key: key(of: $0)) } }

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

  /// The noun of exactly three words around the first preposition, as "place of worship" or "hôtel de ville".
  func nounAcrossBreak(in context: Vocabulary.Context) -> Vocabulary.Noun? {
    guard headCount + 1 < wordCount else { return nil }
    return vocabulary.noun(key: key(from: headCount - 1, through: headCount + 1), in: context)
  }

  /// The longest ending of the word that the vocabulary has.
  func ending(of word: Int) -> Vocabulary.Noun? {
    var digest = Digest()
    var found: Vocabulary.Noun?
    let end = starts[word + 1]
    for index in (starts[word]..<end).reversed() {
      digest.add(word: UInt64(text.letters[index].scalar))
      let isShort = end - index <= Self.longestHyphenatedEnding
      guard !isShort || text.letters[index].gap == .punctuation && word == wordCount - 1 else { continue }
      found = vocabulary.noun(key: digest.value, in: .ending) ?? found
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

  private func key(of word: Int) -> Int { key(from: word, through: word) }

  private func key(from first: Int, through last: Int) -> Int {
    var digest = Digest()
    for index in (starts[first]..<starts[last + 1]).reversed() { digest.add(word: UInt64(text.letters[index].scalar)) }
    return digest.value
  }
}
