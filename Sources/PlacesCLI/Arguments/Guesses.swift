import PlacesCommon

// What someone who types a name that does not exist probably wants.

extension Command {
  private static let byOtherName = [
    "fetch": "ingest", "download": "ingest", "guide": "site", "export": "near --output FILE",
    "sights": "near --sights", "count": "near --count",
  ]
  private static let optionsByOtherName = ["o": "output", "n": "limit", "top": "limit", "extracts": "with-text"]

  /// The command that a word is another name for, or a typo of.
  static func guess(for word: String) -> String? {
    byOtherName[word] ?? word.likeliest(of: all.map(\.name) + ["--help", "--version"])
  }

  /// The name of this command's option that other programs, or other commands, call so.
  func option(alsoCalled name: String) -> String? {
    options.map(\.name).first { $0 == Self.optionsByOtherName[name] }
  }
}
