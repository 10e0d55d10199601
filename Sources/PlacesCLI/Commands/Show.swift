import PlacesDB
import PlacesService

extension Command {
  static let show = Command(
    name: "show", operands: "TITLE", summary: "Print one article, with all that is known of it",
    details: "TITLE may also be the article's URL, its app link or its Wikidata id, such as Q727.",
    options: [.languages] + Destination.options
  ) { invocation in
    let text = try invocation.requiredPhrase("the article's TITLE")
    try Destination(invocation).write { try $0.show(text) }
    return .done
  }
}
