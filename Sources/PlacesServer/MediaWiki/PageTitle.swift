import Foundation
import PlacesDB
import PlacesIngest

/// A title as Wikimedia's wikis read one.
enum PageTitle {
  private static let maximumBytes = 255
  /// Past this, no amount of spaces, entities or section name is worth reading.
  private static let maximumTypedBytes = 4000
  /// These slip into titles that are copied from a list.
  private static let directionMarks = Set("\u{200e}\u{200f}\u{202a}\u{202b}\u{202c}\u{202d}\u{202e}".unicodeScalars)
  private static let forbiddenSigns = Set("[]{}<>|\u{7f}\u{fffd}".unicodeScalars)
  private static let languagesWithDottedCapitalI: Set = ["az", "kaa", "tr"]

  /// The title in the form that the wiki stores, or `nil` if no page can have it.
  static func normalized(_ typed: String, language: String) -> String? {
    guard typed.utf8.count <= maximumTypedBytes else { return nil }
    let hasEntities = typed.contains("&") && !typed.contains("<")
    let decoded = hasEntities ? visibleText(ofHTML: typed) ?? "" : typed
    let scalars = decoded.precomposedStringWithCanonicalMapping.unicodeScalars.filter { !directionMarks.contains($0) }
    var text = Array(scalars.prefix { $0 != "#" }.drop(while: isSpace))
    // A leading colon stands for the namespace of articles.
    if text.first == ":" { text.removeFirst() }
    let words = Array(text.split(whereSeparator: isSpace).joined(separator: [" "]))
    guard let first = words.first else { return nil }
    let title = capital(of: first, language: language) + String(String.UnicodeScalarView(words.dropFirst()))
    return title.utf8.count > maximumBytes || isMalformed(title) ? nil : title
  }

  /// Whether it has what MediaWiki would read as markup, as a signature or as a part of an address.
  private static func isMalformed(_ title: String) -> Bool {
    let hasForbiddenSign = title.unicodeScalars.contains { $0 < " " || forbiddenSigns.contains($0) }
    let hasPercentEscape = title.split(separator: "%", omittingEmptySubsequences: false).dropFirst().contains { rest in
      rest.unicodeScalars.prefix(2).count(where: \.properties.isASCIIHexDigit) == 2
    }
    return hasForbiddenSign || hasPercentEscape || title.hasPrefix(":") || title.contains("~~~")
  }

  private static func isSpace(_ scalar: Unicode.Scalar) -> Bool {
    scalar == "_" || scalar.properties.isWhitespace && scalar.properties.generalCategory != .control
  }

  /// Georgian has capitals, but starts no word with one. A letter whose capital is two letters, as `ß`, stays too.
  private static func capital(of letter: Unicode.Scalar, language: String) -> String {
    if letter == "i", languagesWithDottedCapitalI.contains(language) { return "İ" }
    let properties = letter.properties
    guard properties.generalCategory == .lowercaseLetter, properties.changesWhenTitlecased else {
      return String(letter)
    }
    let capitals = [properties.uppercaseMapping, properties.titlecaseMapping]
    return capitals.first { $0.unicodeScalars.count == 1 } ?? String(letter)
  }
}

extension ActionRequest {
  /// The title that a parameter means, or `nil` if it is invalid.
  ///
  /// An imported place may have a title that no wiki allows, such as `pier #4`. That title then stands as it is.
  func title(meantBy typed: String) throws -> String? {
    let normalized = PageTitle.normalized(typed, language: wiki.wiki.actionLanguage)
    guard normalized != typed, try article(titled: typed, followsRedirects: false) != nil else { return normalized }
    return typed
  }

  /// A redirect is stored as one of its target's other names.
  func article(titled title: String, followsRedirects: Bool) throws -> Article? {
    try database.read { snapshot in
      let stored = try snapshot.stored(wiki.wiki.name)
      if let article = try snapshot.articles.titled(title, in: stored).first(where: snapshot.savedTraces.shows) {
        return article
      }
      return followsRedirects ? try snapshot.article(alsoCalled: title, in: stored) : nil
    }
  }
}

extension ActionModule {
  /// The page that a parameter names, if the parameter is given.
  func page(_ name: String) throws -> Article? {
    guard let typed = text(name) else { return nil }
    guard let title = try request.title(meantBy: typed) else { throw error("invalidtitle", "Bad title \"\(typed)\".") }
    guard let article = try request.article(titled: title, followsRedirects: true) else {
      throw error("missingtitle", "The page \(title) doesn't exist.")
    }
    return article
  }
}
