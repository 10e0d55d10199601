import Foundation
import PlacesDB
import PlacesIngest
import PlacesInput
import PlacesServer
import PlacesService

extension AnyOption {
  fileprivate static let download = Flag("download", "Fetch the newest dump of the wiki, and import it")
  fileprivate static let links = Flag(
    "links", "Also download the link tables, to rank as Wikipedia does (12 GB for English)")
  fileprivate static let keep = TextOption(
    "keep", .path(placeholder: "DIR"), "Download into this folder, and leave the files there")
  fileprivate static let mirror = TextOption(
    "mirror", .text(placeholder: "URL"), "In place of \(DumpRequest.wikimedia) (default: PLACESDB_DUMPS)")
  fileprivate static let dump = TextOption("dump", .path(placeholder: "DIR"), "A folder of Wikimedia's SQL dumps")
}

extension Command {
  static let `import` = Command(
    name: "import", operands: "FILE | PACK | --download | --dump DIR",
    summary: "Load a table of articles, a pack, or a whole wiki from Wikimedia's dumps",
    details: """
      FILE is CSV or TSV, perhaps gzipped; - is standard input. Its header has title, lat and lon, and may have page_id, \
      description, type, dim, links, popularity, length, wikidata and kind. An import is all or nothing.

      PACK is a file that `placesdb extract` wrote. Its area becomes the pack's, except for what was fetched later. Your \
      lists, places and locations stay.

      --download fetches the wiki's newest finished dump (3.7 GB for English), imports it and removes its files. After an \
      interruption the same command goes on, and once it is done it does nothing until there is a newer dump.

        placesdb import --download --lang en

      DIR holds a dump's files as Wikimedia names them. geo_tags and page are required; page_props, redirect, langlinks, \
      linktarget and pagelinks are read if they are there. Only English dumps have descriptions.
      """, takesFiles: true,
    options: [
      .columns, .download,
      .languages.described(
        as: "The wiki to download, or that a table belongs to (default: en)", syntax: .text(placeholder: "CODE"),
        mayRepeat: false),
      .links, .keep, .mirror, .contact.described(as: "Your email address or web page (default: PLACESDB_CONTACT)"),
      .dump, .force.described(as: "Import a dump or a pack even if it would remove most of the stored articles"),
      .database,
    ]
  ) { invocation in
    let options = invocation.options
    try invocation.allowOperands(or: .dump, .download)
    try invocation.allowOne(of: .columns, .dump, .download)
    let languages = try options[.languages] ?? []
    guard languages.count <= 1, invocation.operands.count <= 1 else {
      throw UsageError("import takes one file and one language at a time")
    }
    try options.refuse([.links, .keep, .mirror, .contact], without: .download)
    let display = ProgressDisplay()
    defer { display.clear() }
    let isNew = !FileManager.default.fileExists(atPath: invocation.databaseURL.path)
    defer { if isNew { try? invocation.existingDatabase().removeFileIfEmpty() } }
    if options[.download] { return try await download(invocation, language: languages.first, showing: display) }
    if let path = invocation.phrase, isDatabaseFile(at: path) {
      return try await install(path, invocation, showing: display)
    }
    let summary: ImportSummary
    if let folder = try options[.dump].map(DumpFolder.init) {
      let dumpName = try Wiki.dumpName(ofWikiNamed: folder.wiki.name)
      if let language = languages.first, try Wiki.dumpName(ofWikiNamed: language) != dumpName {
        throw UsageError("the file names say that the dump is of '\(folder.wiki.name)', not '\(language)'")
      }
      summary = try invocation.database(.readWrite).importDump(
        folder, mayRemoveMost: options[.force], progress: display.show)
    } else {
      let file = try TableFile(path: invocation.requiredPhrase("the FILE to import"), columns: options[.columns])
      summary = try invocation.database(.readWrite).importTable(
        file, language: languages.first ?? "en", progress: display.show)
    }
    report(summary, on: display)
    return .done
  }

  private static func install(_ path: String, _ invocation: Invocation, showing display: ProgressDisplay) async throws
    -> ExitStatus
  {
    if let option = [.languages, .columns].first(where: invocation.options.has) {
      throw UsageError("\(option.flag) is for a table, but \(path) is a pack")
    }
    let database = try invocation.database(.readWrite)
    let mayRemoveMost = invocation.options[.force]
    let summary = try await interruptibly(by: [SIGINT, SIGTERM]) {
      try await database.perform {
        try $0.installPack(at: URL(fileURLWithPath: path), mayRemoveMost: mayRemoveMost, progress: display.show)
      }
    }
    guard !summary.wasInstalledBefore else {
      display.say("That pack is installed already.")
      return .done
    }
    let removal = summary.removedCount > 0 ? " and removed \(summary.removedCount.grouped)" : ""
    let rest = summary.knownCount > 0 ? " \(summary.knownCount.grouped) more were up to date already." : ""
    display.say("Installed \(summary.articleCount.counting("article"))\(removal) in \(display.elapsedText).\(rest)")
    for notice in summary.notices { display.say(notice) }
    return .done
  }

  private static func download(_ invocation: Invocation, language: String?, showing display: ProgressDisplay)
    async throws -> ExitStatus
  {
    let request = try dumpRequest(from: invocation.options, language: language ?? "en")
    let database = try invocation.database(.readWrite)
    do {
      let summary = try await interruptibly {
        try await database.importNewestDump(request, progress: display.show, notice: display.say)
      }
      if let summary { report(summary, on: display) }
      if summary != nil, !request.includesLinks { display.say("--links adds the link counts.") }
      return .done
    } catch is CancellationError {
      display.say("Stopped. The database is as it was, and the same command goes on with what was downloaded.")
      return .partlyDone
    }
  }

  private static func dumpRequest(from options: OptionValues, language: String) throws -> DumpRequest {
    var request = DumpRequest(language: language, contact: options[.contact] ?? environment("PLACESDB_CONTACT"))
    request.includesLinks = options[.links]
    request.mayRemoveMost = options[.force]
    request.keepsFilesIn = options[.keep].map { URL(fileURLWithPath: $0) }
    request.mirror = try (options[.mirror] ?? environment("PLACESDB_DUMPS")).map { address in
      guard let url = URL(webAddress: address) else {
        throw UsageError("the mirror '\(address)' is not a web address, such as \(DumpRequest.wikimedia)")
      }
      return url
    }
    return request
  }

  private static func report(_ summary: ImportSummary, on display: ProgressDisplay) {
    let removal = summary.removedCount > 0 ? " and removed \(summary.removedCount.grouped)" : ""
    display.say(
      "Imported \(summary.articleCount.counting("article")) into '\(summary.wikiName)'\(removal) in \(display.elapsedText)."
    )
    for notice in summary.notices { display.say(notice) }
  }
}
