/// A wiki whose articles a database holds.
public struct Wiki: Sendable, Hashable {
  /// Its name in this database: a language code such as `en`, unless it was given another.
  public let name: String
  /// The scheme and host that its articles are read at.
  public let server: String
  /// The licence of its text, if it states one.
  public let licence: String?
  /// Where that licence can be read.
  public let licenceURL: URL?
  /// The path of an article, with `$1` in the title's place.
  package let articlePath: String

  package init(name: String, server: String, articlePath: String, licence: String?, licenceURL: URL?) {
    self.name = name
    self.server = server
    self.articlePath = articlePath
    self.licence = licence
    self.licenceURL = licenceURL
  }

  /// The Wikipedia of a language, or a sister project such as Wikivoyage.
  package static func wikimedia(language: String, project: String = "wikipedia") throws -> Wiki {
    try validate(name: language)
    return Wiki(
      name: project == "wikipedia" ? language : "\(language)-\(project)", server: "https://\(language).\(project).org",
      articlePath: "/wiki/$1", licence: "CC BY-SA 4.0",
      licenceURL: URL(string: "https://creativecommons.org/licenses/by-sa/4.0/"))
  }

  /// Names end up in host names and shell commands, so they hold nothing that is special there.
  package static func validate(name: String) throws {
    let isPlain = name.allSatisfy { $0.isASCII && ($0.isLowercase || $0.isNumber || $0 == "-" || $0 == "_") }
    guard isPlain, (1...40).contains(name.count), name.first != "-" else {
      throw PlacesError(
        .invalidInput, "'\(name)' is not a wiki's name: use small letters, digits and hyphens, as in en or zh-yue")
    }
  }

  /// The credit that must accompany its text.
  public var attribution: String {
    let terms = [licence, licenceURL?.absoluteString].compactMap { $0 }.joined(separator: ", ")
    return "Text by the contributors to \(host)" + (terms.isEmpty ? ", which states no licence" : ", \(terms)")
  }

  /// The server without its scheme.
  package var host: String { String(server.drop { $0 != "/" }.drop { $0 == "/" }).lowercased() }

  package func address(ofTitle title: String) -> String {
    let path = title.replacing(ascii: " ", with: "_").percentEncoded(keeping: ";@$!*(),/:")
    return server
      + (articlePath.hasSuffix("/$1") ? articlePath.dropLast(2) + path : articlePath.replacing("$1", with: path))
  }
}

/// A row of the `wiki` table. Every article that is read points to one.
package final class StoredWiki: Sendable {
  package let id: Int
  package let wiki: Wiki
  package let api: String?
  package let hasTable: Bool
  package let isSample: Bool
  let packedIDs: Range<Int>
  let hasCoverage: Bool

  private init(_ row: SQLRow) {
    id = row.int(0) ?? 0
    wiki = Wiki(
      name: row.text(1) ?? "", server: row.text(2) ?? "", articlePath: row.text(3) ?? "", licence: row.text(4),
      licenceURL: row.text(5).flatMap { URL(string: $0) })
    api = row.text(6)
    hasTable = row.int(7) == 1
    isSample = row.int(8) == 1
    let first = Int(Int32(clamping: row.int(9) ?? 0))
    let last = Int(Int32(clamping: row.int(10) ?? 0))
    packedIDs = first..<max(first, last + 1)
    hasCoverage = row.int(11) == 1
  }

  static func all(in connection: Connection) throws -> [StoredWiki] {
    try connection.rows(
      """
      SELECT id, name, server, article_path, licence, licence_url, api, has_table, is_sample, first_packed, last_packed,
        EXISTS (SELECT 1 FROM coverage WHERE coverage.wiki = wiki.id)
      FROM wiki ORDER BY id
      """, map: StoredWiki.init)
  }
}
