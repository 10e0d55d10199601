import Foundation
import PlacesDB
import PlacesIngest

/// A temporary folder, removed with the value.
package final class Scratch: Sendable {
  package let folder = FileManager.default.temporaryDirectory.appending(path: "placesdb-\(UUID().uuidString)")

  /// If the folder cannot be made, its first use fails with the cause.
  package init() { try? FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true) }

  deinit { try? FileManager.default.removeItem(at: folder) }

  package subscript(name: String) -> URL { folder.appending(path: name) }

  @discardableResult
  package func write(_ text: String, to name: String) throws -> URL {
    try Data(text.utf8).write(to: self[name])
    return self[name]
  }

  /// Imports the records, into a new database unless the name is taken.
  @discardableResult
  package func database(_ records: [ArticleRecord] = [], language: String = "en", named name: String = "places.db")
    throws -> PlacesDatabase
  {
    let database = try PlacesDatabase(contentsOf: self[name], access: .readWrite)
    guard !records.isEmpty else { return database }
    let table = try write(records.table, to: name + ".tsv")
    try database.importTable(at: table, language: language)
    try FileManager.default.removeItem(at: table)
    return database
  }
}

extension PlacesDatabase {
  /// Stores records one by one, as an ingest does.
  package func store(_ records: some Sequence<ArticleRecord>, language: String = "en") throws {
    try write { writer in
      let wiki = try writer.register(.wikimedia(language: language))
      for record in records { try writer.store(record, in: wiki) }
    }
  }

  /// Stores records with all of their fields, and packs them.
  package func pack(_ records: some Sequence<ArticleRecord>, language: String = "en") throws {
    try write { writer in
      let wiki = try writer.register(.wikimedia(language: language))
      let rewrite = ArticleRewrite(writer)
      for record in records { try rewrite.add(record, to: wiki) }
      try rewrite.finish { stored, incoming in incoming.map { .replace($0) } ?? .keep }
    }
  }

  /// Records areas as completely fetched.
  package func cover(_ areas: [Area], language: String = "en", at date: Date = Date()) throws {
    try write { writer in
      let wiki = try writer.register(.wikimedia(language: language))
      for area in areas {
        try writer.record(Patch(shapes: [area], state: .complete, fetchedAt: Timestamp(date)), in: wiki)
      }
    }
  }

  /// Every row of the table, read without the indexes.
  package func allArticles() throws -> [Article] {
    var articles: [Article] = []
    try read { try $0.articles.forEachArticle { article, _ in articles.append(article) } }
    return articles
  }
}
