import PlacesDB
import PlacesService

extension Command {
  static let search = Command(
    name: "search", operands: "TEXT", summary: "Find articles by name or description, anywhere",
    details: """
      Case, accents, punctuation and the order of words do not matter. A whole name comes first, then whole words of a \
      title, then parts of words. A misspelling gets suggestions.

        placesdb search van gogh museum
        placesdb search town hall --near Leiden
        placesdb search --prefix bud --limit 10
      """, options: QueryOptions.search + Destination.options
  ) { invocation in
    let text = try invocation.requiredPhrase("the TEXT to search for")
    try Destination(invocation).write { try $0.search(text) }
    return .done
  }
}
