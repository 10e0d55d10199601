/// The files of the folder `Words`, one for each language. A file is parsed when its language first comes up.
enum VocabularyFiles {
  static let english = Vocabulary(PackageResources.en_txt)

  /// The files other than the English one, by their languages' codes.
  private static let files: [String: [UInt8]] = [
    "de": PackageResources.de_txt,
    "es": PackageResources.es_txt,
    "fr": PackageResources.fr_txt,
    "it": PackageResources.it_txt,
    "ja": PackageResources.ja_txt,
    "nl": PackageResources.nl_txt,
    "ru": PackageResources.ru_txt,
    "uk": PackageResources.uk_txt,
    "zh": PackageResources.zh_txt,
  ]

  private static let parsed = Locked<[String: Vocabulary]>([:])

  /// A digest of the entries of all files, which is made without parsing them.
  static var digest: Digest {
    let others = files.sorted { $0.key < $1.key }.map(\.value)
    var digest = Digest()
    for line in ([PackageResources.en_txt] + others).flatMap(Vocabulary.lines) {
      for byte in line { digest.add(word: UInt64(byte)) }
    }
    return digest
  }

  /// The vocabulary of a language other than English, or `nil` if there is no file for it.
  static func vocabulary(of language: String) -> Vocabulary? {
    guard let file = files[language] else { return nil }
    return parsed.withLock { parsed in
      let vocabulary = parsed[language] ?? Vocabulary(file)
      parsed[language] = vocabulary
      return vocabulary
    }
  }

  /// The likeliest language of a title that starts in Cyrillic, kana or Chinese characters.
  static func language(ofScriptOf title: String) -> String? {
    let cyrillic: ClosedRange<UInt32> = 0x400...0x4ff
    let kana: ClosedRange<UInt32> = 0x3040...0x30ff
    let han: ClosedRange<UInt32> = 0x3400...0x9fff
    guard let first = title.unicodeScalars.first?.value, first >= cyrillic.lowerBound else { return nil }
    if cyrillic.contains(first) { return "ru" }
    if title.unicodeScalars.contains(where: { kana.contains($0.value) }) { return "ja" }
    return han.contains(first) ? "zh" : nil
  }
}
