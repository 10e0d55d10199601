import PlacesDB
import PlacesFormats
import PlacesIngest

extension Command {
  static let `import` = Command(
    name: "import", operands: "FILE | --dump DIR",
    summary: "Load a table of articles, or a whole wiki from Wikimedia's dumps",
    details: """
      FILE is CSV or TSV, perhaps gzipped; - is standard input. Its header has title, lat and lon, and may have page_id, \
      description, type, dim, links, popularity, length and wikidata. An import is all or nothing.

      DIR holds the dumps as downloaded. geo_tags and page are required; the rest add descriptions and link counts:
        for table in geo_tags page page_props linktarget pagelinks redirect; do
          wget -c -P dump https://dumps.wikimedia.org/enwiki/latest/enwiki-latest-$table.sql.gz
        done
        placesdb import --dump dump
      """, takesFiles: true,
    options: [
      Option("dump", .path(placeholder: "DIR"), "A folder of Wikimedia's SQL dumps"),
      Option("force", .none, "Import a dump even if it would remove most of the wiki's stored articles"),
      Option("lang", .text(placeholder: "CODE"), "The wiki that a table's articles belong to (default: en)"), .database,
    ]
  ) { invocation in
    try invocation.allowOperands(or: "dump")
    let languages = try invocation.options.languages()
    guard languages.count <= 1, invocation.operands.count <= 1 else {
      throw UsageError("import takes one file and one language at a time")
    }
    let display = ProgressDisplay()
    defer { display.clear() }
    let isNew = !FileManager.default.fileExists(atPath: invocation.databaseURL.path)
    defer { if isNew { try? invocation.existingDatabase().removeFileIfEmpty() } }
    let summary: ImportSummary
    if let folder = try invocation.options.text("dump").map(DumpFolder.init) {
      guard languages.allSatisfy({ $0 == folder.wiki.name }) else {
        throw UsageError("the file names say that the dump is of '\(folder.wiki.name)', not '\(languages[0])'")
      }
      summary = try invocation.database(.readWrite).importDump(
        folder, mayRemoveMost: invocation.options.has("force"), progress: display.show)
    } else {
      let file = try TableFile(path: invocation.requiredPhrase("the FILE to import"))
      summary = try invocation.database(.readWrite).importTable(
        file, language: languages.first ?? "en", progress: display.show)
    }
    let removal = summary.removedCount > 0 ? " and removed \(summary.removedCount.grouped)" : ""
    display.say(
      "Imported \(summary.articleCount.counting("article")) into '\(summary.wikiName)'\(removal) in \(display.elapsedText)."
    )
    for notice in summary.notices { display.say(notice) }
    return .done
  }
}
