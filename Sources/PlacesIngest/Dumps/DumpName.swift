import PlacesDB

// A dump is named after its wiki's database: `enwiki`, `zh_yuewiki`, `dewikivoyage`.

extension Wiki {
  init(dumpName: String) throws {
    guard let parts = dumpName.wholeMatch(of: /(?<code>.+?)(?<project>wiki|wiki[a-z]+|wiktionary)/) else {
      throw PlacesError(.invalidInput, "'\(dumpName)' in the file names is not a wiki's name, such as enwiki")
    }
    let language = LanguageCode.ofHost(for: String(parts.code.replacing("_", with: "-")))
    self = try .wikimedia(language: language, project: parts.project == "wiki" ? "wikipedia" : String(parts.project))
  }

  /// `name` is a language's code, or one with a sister project, such as `de-wikivoyage`.
  package static func dumpName(ofWikiNamed name: String) throws -> String {
    try validate(name: name)
    guard let parts = name.wholeMatch(of: /(?<code>.+)-(?<project>wiki[a-z]+|wiktionary)/) else {
      return LanguageCode.ofDumps(for: name) + "wiki"
    }
    return LanguageCode.ofDumps(for: String(parts.code)) + parts.project
  }
}
