import PlacesDB
import PlacesFormats

extension Command {
  static let saved = Command(
    name: "saved", operands: "[add TITLE | remove TITLE]", summary: "List, add or remove saved articles",
    details: "Any query's --saved keeps to this list. An article that vanishes from Wikipedia stays on it, marked.",
    verbs: ["add", "remove"], options: [QueryOptions.languages, OverviewFormat.option, .database]
  ) { invocation in
    let languages = try invocation.options.languages()
    switch try invocation.listAction(on: "TITLE") {
    case .list:
      let overview = try SavedOverview(invocation.database(), languages: languages)
      try invocation.print(overview, hint: overview.entries.isEmpty ? "Add one with `placesdb saved add TITLE`." : nil)
    case .add(let text):
      let database = try invocation.existingDatabase()
      let article = try database.article(typed: text, languages: languages, notify: Terminal.tell)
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
