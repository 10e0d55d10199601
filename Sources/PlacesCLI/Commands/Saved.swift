import Foundation
import PlacesDB
import PlacesExport
import PlacesInput
import PlacesParsing
import PlacesServer
import PlacesService

extension AnyOption {
  fileprivate static let note = TextOption(
    "note", .text(placeholder: "TEXT"), "With add: a note, in place of an earlier one")
  fileprivate static let newPlace = Option.positiveNumber("to", "With move: the new place, from 1")
}

extension Command {
  static let saved = Command(
    name: "saved", operands: "[add TITLE… | add FILE | remove TITLE | move TITLE]",
    summary: "Show or change what is on your lists",
    details: """
      Any query's --saved or --list keeps to them. An article that vanishes from Wikipedia stays, marked. FILE has \
      bookmarks, in any format of --feed. A position, or a bookmark that is no article, is saved as a place of your own.

        placesdb saved add Colosseum "Trevi Fountain" --list Rome
        placesdb saved add 41.9 12.48 --name "Our hotel" --list Rome --note "Check in after 3"
        placesdb saved move "Our hotel" --to 1
        placesdb saved --list Rome --with-text --output trip.kmz
      """,
    verbs: ["add", "remove", "move"],
    options: [
      .lists.described(as: "The list. Adding to one makes it"), .note,
      .givenName.described(as: "With add: what to call a place of your own"), .newPlace,
      .feed.described(as: "With add: a file of bookmarks; - is standard input", syntax: .path(placeholder: "FILE")),
      .columns, .languages,
    ] + Destination.options
  ) { invocation in
    let verb = try invocation.verb(among: [.add, .remove, .move], on: invocation.options.has(.feed) ? nil : "TITLE")
    try invocation.allow(.note, .givenName, .feed, .columns, with: .add)
    try invocation.allow(.newPlace, with: .move)
    guard let verb else { return try showEntries(invocation) }
    try invocation.allowOperands(or: .output)
    let lists = try invocation.options[.lists] ?? []
    guard lists.count <= 1 else { throw UsageError("\(verb) takes one --list") }
    guard verb != .add else { return try addEntries(to: lists.first, invocation) }

    let newPlace = try invocation.options[.newPlace]
    guard verb == .remove || newPlace != nil else { throw UsageError("--to N is missing") }
    let database = try invocation.existingDatabase()
    let languages = try invocation.options[.languages] ?? []
    let entry = try database.savedArticle(typed: invocation.object, on: lists.first, languages: languages)
    if let newPlace {
      try database.move(entry.id, to: newPlace - 1)
      Terminal.say("Moved \(entry.title) within \(entry.list).")
    } else {
      try database.unsave(entry)
      Terminal.say("Removed \(entry.title) from \(entry.list).")
    }
    return .done
  }

  private static func showEntries(_ invocation: Invocation) throws -> ExitStatus {
    try Destination(invocation).write { try $0.saved() }
    let format = try invocation.options[.reportFormat] ?? .table()
    let isForPeople = format.name == ReportFormat.table().name && !invocation.options.has(.output)
    if isForPeople, try invocation.database().lists().allSatisfy({ $0.count == 0 }) {
      try Terminal.print("Add one with `placesdb saved add TITLE`.\n")
    }
    return .done
  }

  private static func addEntries(to list: String?, _ invocation: Invocation) throws -> ExitStatus {
    let options = invocation.options
    let languages = try options[.languages] ?? []
    let database = try invocation.existingDatabase()
    if let path = try bookmarksPath(in: invocation) {
      guard !options.has(.givenName) else { throw UsageError("--name names one place, not those of a file") }
      let file = try BookmarkFile(path: path, columns: options[.columns]) {
        try database.subjectToSave(typed: $0, languages: languages, notify: Terminal.tell)
      }
      file.report(to: Terminal.tell)
      let bookmarks = file.bookmarks.map { Bookmark($0.subject, note: $0.note ?? options[.note]) }
      report(try database.save(bookmarks, to: list, keepingNotes: true))
      return file.problems.contains(where: \.isError) ? .partlyDone : .done
    }
    let subjects: [Bookmark.Subject]
    if let name = options[.givenName] {
      let place = try database.resolve(asUsage { try Place(parsing: invocation.object) }, notify: Terminal.tell)
      subjects = [.place(Location(name: name, coordinate: place.coordinate))]
    } else {
      let words = Array(invocation.operands.dropFirst())
      subjects = try database.subjectsToSave(typed: words, languages: languages, notify: Terminal.tell)
    }
    for result in try database.save(subjects.map { Bookmark($0, note: options[.note]) }, to: list) {
      let title = result.article.title
      let old = options.has(.note) ? "Changed the note of \(title)." : "\(title) was already saved."
      Terminal.say(result.isNew ? "Saved \(title)\(list.map { " to \($0)" } ?? "")." : old)
    }
    return .done
  }

  private static let bookmarkEndings = ["gpx", "kml", "kmz", "geojson", "json", "csv", "tsv"]

  /// The file that `--feed` or the only operand names.
  private static func bookmarksPath(in invocation: Invocation) throws -> String? {
    let text = invocation.object
    guard let path = invocation.options[.feed] else {
      let ending = URL(fileURLWithPath: text).pathExtension.lowercased()
      let isFile = bookmarkEndings.contains(ending) || !ending.isEmpty && FileManager.default.fileExists(atPath: text)
      return isFile || text == "-" ? text : nil
    }
    guard text.isEmpty else { throw UsageError("'\(text)' and --feed cannot be used together") }
    return path
  }

  private static func report(_ results: [SavingResult]) {
    let added = results.filter(\.isNew)
    let ownCount = added.count(where: \.article.isOnlyListed)
    let rest = results.count > added.count ? " \((results.count - added.count).grouped) had been saved before." : ""
    Terminal.say(
      "Saved \((added.count - ownCount).counting("article")) and \(ownCount.counting("place")) of your own.\(rest)")
    let kept = results.filter(\.hasKeptNote)
    guard let first = kept.first else { return }
    Terminal.say(
      "Kept your own note in place of the file's for \(kept.count.counting("place")), first \(first.article.title).")
  }
}
