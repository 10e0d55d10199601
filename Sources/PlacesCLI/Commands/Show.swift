import PlacesDB
import PlacesFormats

extension Command {
  static let show = Command(
    name: "show", operands: "TITLE", summary: "Print one article, with all that is known of it",
    details: "TITLE may also be the article's URL or its app link.",
    options: [QueryOptions.languages] + Destination.options
  ) { invocation in
    let text = try invocation.requiredPhrase("the article's TITLE")
    let languages = try invocation.options.languages()
    try Destination(invocation).write { responder in
      let article = try responder.database.article(typed: text, languages: languages)
      try responder.writer.write(Report(showing: article, in: responder.database))
    }
    return .done
  }
}
