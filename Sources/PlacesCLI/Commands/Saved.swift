import PlacesDB
import PlacesExport
import PlacesInput
import PlacesService

extension Command {
  static let saved = Command(
    name: "saved", operands: "[add TITLE | remove TITLE]", summary: "List, add or remove saved articles",
    details: """
      Any query's --saved keeps to this list. An article that vanishes from Wikipedia stays on it, marked.

        placesdb saved add Rijksmuseum
        placesdb saved --with-text --output trip.kmz
      """,
    verbs: ["add", "remove"], options: [.languages] + Destination.options
  ) { invocation in
    let languages = try invocation.options[.languages] ?? []
    let action = try invocation.listAction(on: "TITLE")
    if invocation.operands.count > 1 { try invocation.allowOperands(or: .output) }
    switch action {
    case .list:
      try Destination(invocation).write { try $0.saved() }
      let format = try invocation.options[.reportFormat] ?? .table()
      let isForPeople = format.name == ReportFormat.table().name && !invocation.options.has(.output)
      if isForPeople, try SavedOverview(invocation.database(), languages: languages).entries.isEmpty {
        try Terminal.print("Add one with `placesdb saved add TITLE`.\n")
      }
    case .add(let text):
      let database = try invocation.existingDatabase()
      let article = try database.article(onSubject: text, languages: languages, notify: Terminal.tell)
      Terminal.say(try database.save(article) ? "Saved \(article.title)." : "\(article.title) was already saved.")
    case .remove(let text):
      let database = try invocation.existingDatabase()
      let entry = try database.savedArticle(typed: text, languages: languages)
      try database.unsave(entry)
      Terminal.say("Removed \(entry.title) from the saved list.")
    }
    return .done
  }
}
