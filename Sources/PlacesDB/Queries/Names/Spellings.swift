/// The other usual ways to write a name: abbreviated or in full, with ue for ü, with Arabic or Persian letters.
enum Spellings {
  private static let maximumCount = 24
  private static let maximumDigraphCount = 3
  private static let sameWords = [
    ["st", "saint", "sankt", "sint"], ["ste", "sainte"], ["sta", "santa"], ["mt", "mount", "mont"], ["ft", "fort"],
    ["pt", "point"], ["pt", "port"], ["rd", "road"], ["ave", "avenue"], ["sq", "square"],
  ]
  private static let digraphs: [Character: String] = ["ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"]
  /// Each letter's Arabic form, and then its others.
  private static let sameLetters: [[Unicode.Scalar]] = [["ي", "ی", "ى"], ["ك", "ک"], ["ة", "ه"]]

  /// Folded, with those that differ in the fewest words first. The name itself is not among them.
  static func others(of name: String) -> [String] {
    let own = FoldedText(name).words.map(String.init(letters:))
    let spelledOut = FoldedText(name.lowercased().map { digraphs[$0] ?? String($0) }.joined()).words.map(
      String.init(letters:))
    var names = [own, spelledOut]
    for (index, word) in own.enumerated() where names.count <= maximumCount {
      // At the end of a name it is no saint.
      let street = index > 0 && index == own.count - 1 ? ["st": ["street"], "street": ["st"]][word] : nil
      names += (street ?? others(ofWord: word)).flatMap { other in
        names.filter { $0.count == own.count }.map { $0[..<index] + [other] + $0[(index + 1)...] }
      }
    }
    func differenceCount(_ words: [String]) -> Int { zip(words, own).count { $0 != $1 } }
    let sorted = names.distinct { $0 }.dropFirst().sorted { differenceCount($0) < differenceCount($1) }
    return sorted.prefix(maximumCount).map { $0.joined(separator: " ") }
  }

  private static func others(ofWord word: String) -> [String] {
    let letters = Array(word.unicodeScalars)
    let forms = (withoutDigraphs(letters) + withOtherLetters(letters)).map { String(String.UnicodeScalarView($0)) }
    let abbreviations = sameWords.filter { $0.contains(word) }.joined()
    return (abbreviations + forms).filter { $0 != word }
  }

  private static func withoutDigraphs(_ letters: [Unicode.Scalar]) -> [[Unicode.Scalar]] {
    let seconds = letters.indices.dropFirst().filter { index in
      letters[index] == "e"
        ? "aou".unicodeScalars.contains(letters[index - 1]) : letters[index] == "a" && letters[index - 1] == "a"
    }
    return seconds.prefix(maximumDigraphCount).reversed().reduce([letters]) { forms, index in
      forms + forms.map { Array($0[..<index] + $0[(index + 1)...]) }
    }
  }

  private static func withOtherLetters(_ letters: [Unicode.Scalar]) -> [[Unicode.Scalar]] {
    guard !letters[0].isASCII else { return [] }
    func written(inForm form: Int) -> [Unicode.Scalar] {
      letters.map { letter in sameLetters.prefix(2).first { $0.contains(letter) }?[form] ?? letter }
    }
    // Only a word's last letter may take any of its forms.
    return [written(inForm: 0), written(inForm: 1)].flatMap { word in
      let lasts = sameLetters.first { $0.contains(word[word.count - 1]) } ?? [word[word.count - 1]]
      return lasts.map { Array(word.dropLast()) + [$0] }
    }.distinct { $0 }
  }
}
