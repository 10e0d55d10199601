import Foundation
import PlacesDB

/// A table of MediaWiki's database that an import reads the dump of.
enum DumpTable: String, CaseIterable, Sendable {
  case geoTags = "geo_tags"
  case pageProps = "page_props"
  case page, redirect, langlinks, linktarget, pagelinks
}

/// The dump files of one wiki in a folder, named as Wikimedia names them: `enwiki-latest-page.sql.gz`.
package struct DumpFolder: Sendable {
  package let wiki: Wiki
  let paths: [DumpTable: String]
  /// The earliest date in the names. Files called `latest` have none.
  let date: Date?

  init(wiki: Wiki, paths: [DumpTable: String], date: Date?) {
    self.wiki = wiki
    self.paths = paths
    self.date = date
  }

  package init(path: String) throws {
    guard let names = try? FileManager.default.contentsOfDirectory(atPath: path) else {
      throw PlacesError(.invalidInput, "\(path) is not a folder that can be read")
    }
    var paths = [DumpTable: String]()
    var sites = Set<Substring>()
    var dates = [Date]()
    for name in names.sorted() {
      guard
        let (_, site, stamp, table) = name.wholeMatch(of: /([a-z0-9_]+)-(latest|\d{8})-([a-z_]+)\.sql(?:\.gz)?/)?
          .output,
        let table = DumpTable(rawValue: String(table))
      else { continue }
      sites.insert(site)
      guard sites.count == 1 else {
        throw PlacesError(
          .invalidInput,
          "\(path) holds dumps of different wikis (\(sites.sorted().joined(separator: ", "))); give each a folder")
      }
      guard paths.updateValue(path + "/" + name, forKey: table) == nil else {
        throw PlacesError(.invalidInput, "\(path) holds two dumps of the \(table.rawValue) table; keep only one")
      }
      if let date = Self.date(stamp) { dates.append(date) }
    }
    for table in [DumpTable.geoTags, .page] where paths[table] == nil {
      throw PlacesError(
        .invalidInput, "\(path) has no \(sites.first ?? "enwiki")-latest-\(table.rawValue).sql.gz, which is required")
    }
    self.init(wiki: try Wiki(dumpName: String(sites.first ?? "")), paths: paths, date: dates.min())
  }

  /// Only English Wikipedia keeps its descriptions in its own tables. The others' come from Wikidata.
  var hasDescriptions: Bool { has(.pageProps) && wiki.name == "en" }

  func has(_ table: DumpTable) -> Bool { paths[table] != nil }

  /// The start of the day that the first eight digits name.
  static func date(_ text: some StringProtocol) -> Date? {
    let digits = text.filter(\.isNumber)
    return try? Date(
      "\(String(digits.prefix(4)))-\(String(digits.dropFirst(4).prefix(2)))-\(String(digits.dropFirst(6).prefix(2)))T00:00:00Z",
      strategy: .iso8601)
  }
}
