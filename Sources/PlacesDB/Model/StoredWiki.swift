/// A row of the `wiki` table. Every article that is read points to one.
package final class StoredWiki: Sendable {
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
  /// In a file of format 1, kinds are worked out as they are asked for.
  let storesKinds: Bool
  let isEnglish: Bool

  /// Spares another module a copy of the whole wiki.
  package var name: String { wiki.name }
  /// What stands before the title in an article's address, where that has the usual form.
  package var addressStart: String? { wiki.articlePath == "/wiki/$1" ? wiki.server + "/wiki/" : nil }

  /// Spares another module a copy of the whole wiki.
  package func appendAddress(ofTitle title: String, to text: TextBuffer) {
    wiki.appendAddress(ofTitle: title, to: text)
  }

  /// A wiki that no file holds, for an article that was made by hand.
  init(detached wiki: Wiki) {
    id = 0
    self.wiki = wiki
    api = nil
    hasTable = false
    isSample = false
    credit = wiki.attribution
    packedIDs = 0..<0
    hasCoverage = false
    storesKinds = true
    isEnglish = wiki.isEnglish
  }

  private init(_ row: SQLRow, format: Int) {
    id = row.int(0) ?? 0
    wiki = Wiki(
      name: row.text(1) ?? "", server: row.text(2) ?? "", articlePath: row.text(3) ?? "", licence: row.text(4),
      licenceURL: row.text(5).flatMap { URL(string: $0) })
    api = row.text(6)
    hasTable = row.int(7) == 1
    isSample = row.int(8) == 1
    credit = isSample ? Self.sampleNotice : wiki.attribution
    let first = Int(Int32(clamping: row.int(9) ?? 0))
    let last = Int(Int32(clamping: row.int(10) ?? 0))
    packedIDs = first..<max(first, last + 1)
    hasCoverage = row.int(11) == 1
    storesKinds = format >= 2
    isEnglish = wiki.isEnglish
  }

  static func all(in connection: Connection, format: Int) throws -> [StoredWiki] {
    try connection.rows(
      """
      SELECT id, name, server, article_path, licence, licence_url, api, has_table, is_sample, first_packed, last_packed,
        EXISTS (SELECT 1 FROM coverage WHERE coverage.wiki = wiki.id)
      FROM wiki ORDER BY id
      """
    ) { StoredWiki($0, format: format) }
  }
}
