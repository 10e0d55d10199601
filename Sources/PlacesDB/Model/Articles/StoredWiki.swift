/// A row of the `wiki` table. Every article that is read points to one.
package final class StoredWiki: Sendable, Equatable {
  package static let sampleNotice = "Model-written sample data, with approximate positions and an invented order."

  package let id: Int
  package let wiki: Wiki
  package let api: String?
  package let hasTable: Bool
  package let isSample: Bool
  /// The licence notice, or for the sample its label.
  package let credit: String
  let packedIDs: Range<Int>
  let hasCoverage: Bool
  let isEnglish: Bool
  /// The code of the language that its titles and descriptions are in, unless that is English.
  let otherLanguage: String?

  /// The wiki's name. Reading it here spares another module a copy of the whole wiki.
  package var name: String { wiki.name }
  /// What stands before the title in an article's address, where that has the usual form.
  package var addressStart: String? { wiki.articlePath == "/wiki/$1" ? wiki.server + "/wiki/" : nil }

  /// Appends an article's address. Calling it here spares another module a copy of the whole wiki.
  package func appendAddress(ofTitle title: String, to text: TextBuffer) {
    wiki.appendAddress(ofTitle: title, to: text)
  }

  init(
    id: Int, wiki: Wiki, api: String? = nil, hasTable: Bool = false, isSample: Bool = false,
    packedIDs: Range<Int> = 0..<0, hasCoverage: Bool = false
  ) {
    self.id = id
    self.wiki = wiki
    self.api = api
    self.hasTable = hasTable
    self.isSample = isSample
    self.packedIDs = packedIDs
    self.hasCoverage = hasCoverage
    credit = isSample ? Self.sampleNotice : wiki.attribution
    isEnglish = wiki.isEnglish
    otherLanguage = wiki.isEnglish ? nil : wiki.likelyLanguage
  }

  package static func == (left: StoredWiki, right: StoredWiki) -> Bool {
    (left.id, left.wiki, left.api, left.packedIDs) == (right.id, right.wiki, right.api, right.packedIDs)
      && (left.hasTable, left.isSample, left.hasCoverage) == (right.hasTable, right.isSample, right.hasCoverage)
  }
}
