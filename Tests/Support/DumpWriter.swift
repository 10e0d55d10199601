import Foundation
import PlacesDB
import PlacesZlib

/// Writes gzipped SQL dumps in the form of Wikimedia's.
package struct DumpWriter {
  /// A row of `pagelinks`. Wikimedia publishes them by the source's namespace, then by target, then by source.
  package struct Link: Hashable, Comparable {
    package let source: Int
    package let namespace: Int
    /// The id of a row of `linktarget`.
    package let target: Int

    package init(from source: Int, inNamespace namespace: Int = 0, to target: Int) {
      self.source = source
      self.namespace = namespace
      self.target = target
    }

    package var row: String { "\(source),\(namespace),\(target)" }

    package static func < (left: Link, right: Link) -> Bool {
      (left.namespace, left.target, left.source) < (right.namespace, right.target, right.source)
    }
  }

  private static let columns = [
    "geo_tags": "gt_id gt_page_id gt_globe gt_primary gt_lat gt_lon gt_dim gt_type gt_name gt_country gt_region",
    "page": "page_id page_namespace page_title page_is_redirect page_is_new page_random page_touched page_latest "
      + "page_len page_content_model page_lang",
    "page_props": "pp_page pp_propname pp_value pp_sortkey",
    "langlinks": "ll_from ll_lang ll_title",
    "linktarget": "lt_id lt_namespace lt_title",
    "pagelinks": "pl_from pl_from_namespace pl_target_id",
    "redirect": "rd_from rd_namespace rd_title rd_interwiki rd_fragment",
  ]

  package let folder: URL
  package var site = "enwiki"
  package var date = "20260101"
  package var isRowPerLine = false

  package init(folder: URL) throws {
    self.folder = folder
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  }

  package static func quoted(_ text: String?) -> String {
    let escaped = text?.utf8.flatMap { "\\'\"".utf8.contains($0) ? [UInt8(ascii: "\\"), $0] : [$0] }
    return escaped.map { "'\(String(decoding: $0, as: UTF8.self))'" } ?? "NULL"
  }

  package static func title(_ text: String) -> String { quoted(text.split(separator: " ").joined(separator: "_")) }

  package static func geoTag(of record: ArticleRecord) -> String {
    let id = record.pageID ?? 0
    let point = record.coordinate
    return "\(id),\(id),'earth',1,\(point.latitude),\(point.longitude),\(record.dim?.description ?? "NULL"),"
      + "\(quoted(record.type)),NULL,NULL,NULL"
  }

  package static func page(_ id: Int, _ name: String, namespace: Int = 0, isRedirect: Bool = false, length: Int = 50)
    -> String
  {
    "\(id),\(namespace),\(title(name)),\(isRedirect ? 1 : 0),0,0.\(id &* 7_919_731 % 999_999_999),"
      + "'2025\(1_000_000_000 + id &* 31_337 % 230_000_000)',\(id &* 613),\(length),'wikitext',NULL"
  }

  package static func properties(of record: ArticleRecord) -> [String] {
    [
      ("page_image_free", record.image), ("wikibase-shortdesc", record.description),
      ("wikibase_item", record.wikidata.map { "Q\($0)" }),
    ].compactMap { name, value in value.map { "\(record.pageID ?? 0),'\(name)',\(quoted($0)),NULL" } }
  }

  package func file(of table: String) -> URL { folder.appending(path: "\(site)-\(date)-\(table).sql.gz") }

  /// The `geo_tags`, `page` and `page_props` of the records, with nothing else in them.
  package func write(_ records: [ArticleRecord]) throws {
    try write("geo_tags", rows: records.lazy.map(Self.geoTag))
    try write("page", rows: records.lazy.map { Self.page($0.pageID ?? 0, $0.title, length: $0.length ?? 0) })
    try write("page_props", rows: records.lazy.flatMap(Self.properties))
  }

  /// `pagelinks`, in its published order.
  package func write(links: some Sequence<Link>) throws { try write("pagelinks", rows: links.sorted().map(\.row)) }

  /// `rows` are without their brackets. The file is several gzip members, as a joined one is.
  package func write(_ table: String, columns: String? = nil, rows: some Sequence<String>) throws {
    let names = (columns ?? Self.columns[table] ?? "").split(separator: " ").map { "  `\($0)` blob,\n" }.joined()
    let head = """
      /*M!999999\\- enable the sandbox mode */
      -- MariaDB dump 10.19
      -- Host: localhost    Database: \(site)
      CREATE TABLE `\(table)` (
      \(names)  KEY `unused` (`x`)
      ) ENGINE=InnoDB;
      /*!40000 ALTER TABLE `\(table)` DISABLE KEYS */;

      """
    let tail = "/*!40000 ALTER TABLE `\(table)` ENABLE KEYS */;\n-- Dump completed on 2026-01-02  3:04:05\n"
    var iterator = rows.makeIterator()
    let gap = isRowPerLine ? "\n" : ""
    let statements = AnyIterator { () -> String? in
      var tuples: [String] = []
      while tuples.count < 10_000, let row = iterator.next() { tuples.append(row) }
      return tuples.isEmpty ? nil : "INSERT INTO `\(table)` VALUES \(gap)(\(tuples.joined(separator: "),\(gap)(")));\n"
    }
    let first = try gzipped([head])
    let body = try gzipped(statements)
    let last = try gzipped([tail])
    try first.write(to: file(of: table))
    let handle = try FileHandle(forWritingTo: file(of: table))
    try handle.seekToEnd()
    for member in [body, last] { try handle.write(contentsOf: member) }
    try handle.close()
  }
}

package func gzipped(_ pieces: some Sequence<String>) throws -> Data {
  let scratch = Scratch()
  let file = gzopen(scratch["packed"].path, "wb4")
  for piece in pieces { gzwrite(file, piece, UInt32(piece.utf8.count)) }
  guard gzclose(file) == Z_OK else { throw PlacesError(.storage, "cannot write in \(scratch.folder.path)") }
  return try withExtendedLifetime(scratch) { try Data(contentsOf: scratch["packed"]) }
}
