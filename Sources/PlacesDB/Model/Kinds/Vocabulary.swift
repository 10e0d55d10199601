/// The entries of one language's file in `Words`, by the digests of their folded letters.
///
/// `Words/en.txt` explains the format.
final class Vocabulary: Sendable {
  struct Noun {
    let kind: ArticleKind
    let isVague: Bool

    var isClearSight: Bool { kind.isSight && !isVague }
  }

  /// Where a noun stands.
  enum Context: Int, CaseIterable {
    case description, title, landmarkTitle
    /// At the end of a longer word.
    case descriptionEnding, titleEnding
    /// At the start of a title in a script without spaces.
    case titleStart
  }

  /// What a word that is no noun says. Each is the name of a section.
  enum Marker: Int, CaseIterable {
    case `break`, collective, ancient, exhibit, displayed, gone, razed, standing

    fileprivate static let bySection = Dictionary(uniqueKeysWithValues: allCases.map { ("\($0)", $0) })

    fileprivate var bit: Int { 1 << rawValue }
  }

  /// How a language other than English forms its phrases. Each is an entry of the section `grammar`.
  enum Grammar: String {
    /// The first noun counts, and a word with a capital inside a title is a name.
    case nounFirst = "noun first"
    /// The first noun counts. It may have a capital, and is the last part of a compound.
    case compounds
    /// There are no spaces, and the noun is at the end.
    case unspaced
  }

  /// What the file's lines add up to.
  private struct Entries {
    var grammar = Grammar.nounFirst
    var kindOfType: [String: ArticleKind] = [:]
    var nouns: [Noun] = []
    /// For each context, indexes into `nouns`.
    var nounIndexes = Context.allCases.map { _ in IntMap() }
    /// The bits of each word's markers.
    var markers = IntMap()
  }

  private let entries: Entries

  init(_ file: [UInt8]) {
    var entries = Entries()
    var section = ""
    for line in Self.lines(of: file) {
      guard line.first != UInt8(ascii: "[") else {
        section = String(decoding: line.dropFirst().dropLast(), as: UTF8.self)
        continue
      }
      for entry in line.split(separator: UInt8(ascii: ",")) {
        Self.add(String(decoding: entry, as: UTF8.self).trimmed, of: section, to: &entries)
      }
    }
    self.entries = entries
  }

  /// A file's lines, other than comments and empty ones.
  static func lines(of file: [UInt8]) -> [ArraySlice<UInt8>] {
    file.split(separator: UInt8(ascii: "\n")).filter { $0.first != UInt8(ascii: "#") }
  }

  /// The letters are taken from the last to the first, so that one pass over a word meets each of its endings.
  static func key(of text: String) -> Int {
    var digest = Digest()
    for letter in FoldedText(text).letters.reversed() { digest.add(word: UInt64(letter.scalar)) }
    return digest.value
  }

  var grammar: Grammar { entries.grammar }

  @inline(__always)
  func noun(key: Int, in context: Context) -> Noun? {
    entries.nounIndexes[context.rawValue][key].map { entries.nouns[$0] }
  }

  func kind(ofNoun word: String) -> ArticleKind? { noun(key: Self.key(of: word), in: .description)?.kind }

  func kind(ofType type: String) -> ArticleKind? { entries.kindOfType[type] }

  @inline(__always)
  func has(_ marker: Marker, key: Int) -> Bool { (entries.markers[key] ?? 0) & marker.bit != 0 }

  private static func add(_ entry: String, of section: String, to entries: inout Entries) {
    let key = key(of: entry)
    if let kind = ArticleKind(rawValue: section) {
      addNoun(entry, key: key, of: kind, to: &entries)
    } else if let marker = Marker.bySection[section] {
      entries.markers.set((entries.markers[key] ?? 0) | marker.bit, for: key)
    } else if let grammar = Grammar(rawValue: entry) {
      entries.grammar = grammar
    }
  }

  private static func addNoun(_ entry: String, key: Int, of kind: ArticleKind, to entries: inout Entries) {
    guard !entry.hasPrefix("type:") else {
      entries.kindOfType[String(entry.dropFirst("type:".count))] = kind
      return
    }
    let contexts = contexts(of: entry, kind: kind)
    // An entry for one context overrides one for several, wherever it stands.
    for context in contexts where contexts.count == 1 || entries.nounIndexes[context.rawValue][key] == nil {
      entries.nounIndexes[context.rawValue].set(entries.nouns.count, for: key)
    }
    entries.nouns.append(Noun(kind: kind, isVague: entry.utf8.contains(UInt8(ascii: "?"))))
  }

  private static func contexts(of entry: String, kind: ArticleKind) -> [Context] {
    let isForDescriptions = entry.hasSuffix("*") || kind == .person
    if entry.hasPrefix("-") { return isForDescriptions ? [.descriptionEnding] : [.descriptionEnding, .titleEnding] }
    if entry.hasSuffix("-") { return [.titleStart] }
    if entry.hasSuffix("!") { return [.landmarkTitle] }
    return isForDescriptions ? [.description] : [.description, .title]
  }
}
