import PlacesDB
import PlacesFormats

extension Command {
  static let saved = Command(
    name: "saved", operands: "[add TITLE | remove TITLE]", summary: "List, add or remove saved articles",
    details: "Any query's --saved keeps to this list. An article that vanishes from Wikipedia stays on it, marked.",
    verbs: ["add", "remove"], options: [Query.languageOption, .tableOrJSON, .database]
  ) { invocation in
    let change = try invocation.listChange(of: "TITLE")
    let languages = try invocation.languages()
    let entries = try invocation.database().savedArticles().filter {
      languages.isEmpty || languages.contains($0.wikiName)
    }
    guard let (isAdding, text) = change else {
      try Terminal.print(
        invocation.wantsJSON ? "\(JSON(fields: [("articles", JSON(entries.map(\.json)))]))\n" : entries.table)
      return .done
    }
    let database = try invocation.database(.readWrite)
    if isAdding {
      let article = try database.article(at: .article(typed: text), languages: languages)
      Terminal.say(try database.save(article) ? "Saved \(article.title)." : "\(article.title) was already saved.")
      return .done
    }
    // The list is asked first, since a vanished article is only there.
    guard
      let entry = entries.first(where: { $0.title == text }) ?? entries.first(where: {
        $0.title.lowercased() == text.lowercased()
      })
        ?? (try? database.article(at: .article(typed: text), languages: languages)).flatMap({ found in
          entries.first { $0.article?.id == found.id }
        })
    else { throw PlacesError(.notFound, "'\(text)' is not on the saved list") }
    try database.unsave(entry)
    Terminal.say("Removed \(entry.title) from the saved list.")
    return .done
  }
}

extension SavedArticle {
  fileprivate var json: JSON {
    JSON(fields: [
      ("wiki", JSON(wikiName)), ("page_id", JSON(pageID)), ("title", JSON(title)), ("lat", JSON(coordinate.latitude)),
      ("lon", JSON(coordinate.longitude)), ("description", JSON(article?.description)), ("url", JSON(article?.address)),
      ("saved_at", JSON(savedAt)), ("vanished", JSON(article == nil)), ("sample", JSON(article?.isSample == true)),
    ])
  }
}

extension [SavedArticle] {
  fileprivate var table: String {
    guard !isEmpty else { return "No articles are saved. Add one with `placesdb saved add TITLE`.\n" }
    let grid = TextGrid(
      columns: [("Title", .elastic), ("Wiki", .left), ("Position", .left), ("Note", .left), ("Description", .elastic)],
      rows: map {
        [
          $0.title, $0.wikiName, $0.coordinate.description, $0.article == nil ? "vanished" : nil,
          $0.article?.description,
        ]
      })
    return grid.render(width: Terminal.width)
      + (contains { $0.article?.isSample == true } ? "\n\(Article.sampleNotice)\n" : "")
  }
}
