/// The entries of `vocabulary.txt`, by the digests of their folded letters.
struct Vocabulary: Sendable {
  struct Noun {
    let kind: ArticleKind
    let isVague: Bool

    var isClearSight: Bool { kind.isSight && !isVague }
  }

  /// Where a word stands.
  enum Context: Int, CaseIterable { case description, title, landmarkTitle, ending }

  static let standard = Vocabulary(String(decoding: PackageResources.vocabulary_txt, as: UTF8.self))

  /// A digest of the whole vocabulary, which changes with any entry.
  private(set) var digest = Digest()
  private(set) var kindOfType: [String: ArticleKind] = [:]
  private var nouns: [Noun] = []
  /// For each context, indexes into `nouns`.
  private var entries = Context.allCases.map { _ in IntMap() }
  private var breakKeys = IntMap()
  private var goneKeys = IntMap()

  init(_ text: String) {
    var section = ""
    for line in text.utf8.split(separator: UInt8(ascii: "\n")) where line.first != UInt8(ascii: "#") {
      for byte in line { digest.add(word: UInt64(byte)) }
      guard line.first != UInt8(ascii: "[") else {
        section = String(Substring(line.dropFirst().dropLast()))
        continue
      }
      for entry in line.split(separator: UInt8(ascii: ",")) { add(String(Substring(entry)).trimmed, to: section) }
    }
  }

  /// The letters are taken from the last to the first, so that one pass over a word meets each of its endings.
  static func key(of text: String) -> Int {
    var digest = Digest()
    for letter in FoldedText(text).letters.reversed() { digest.add(word: UInt64(letter.scalar)) }
    return digest.value
  }

  @inline(__always)
  func noun(key: Int, in context: Context) -> Noun? { entries[context.rawValue][key].map { nouns[$0] } }

  func kind(ofNoun word: String) -> ArticleKind? { noun(key: Self.key(of: word), in: .description)?.kind }

  func isBreak(key: Int) -> Bool { breakKeys[key] != nil }

  func meansGone(key: Int) -> Bool { goneKeys[key] != nil }

  private mutating func add(_ entry: String, to section: String) {
    let key = Self.key(of: entry)
    guard let kind = ArticleKind(rawValue: section) else {
      return section == "gone" ? goneKeys.set(1, for: key) : breakKeys.set(1, for: key)
    }
    guard !entry.hasPrefix("type:") else {
      kindOfType[String(entry.dropFirst("type:".count))] = kind
      return
    }
    let contexts: [Context] =
      if entry.hasPrefix("-") {
        [.ending]
      } else if entry.hasSuffix("!") {
        [.landmarkTitle]
      } else if entry.hasSuffix("*") || kind == .person {
        [.description]
      } else {
        [.description, .title]
      }
    // An entry for descriptions alone overrides one for both, wherever it stands.
    for context in contexts where contexts.count == 1 || entries[context.rawValue][key] == nil {
      entries[context.rawValue].set(nouns.count, for: key)
    }
    nouns.append(Noun(kind: kind, isVague: entry.utf8.contains(UInt8(ascii: "?"))))
  }
}
