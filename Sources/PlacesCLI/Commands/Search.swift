import PlacesDB
import PlacesFormats

extension Command {
  static let search = Command(
    name: "search", operands: "TEXT", summary: "Find articles by title or description, anywhere",
    details: """
      Case, accents, punctuation and the order of words do not matter. An exact title comes first, then other title matches.

        placesdb search van gogh museum
      """, options: QueryOptions.search + Destination.options
  ) { invocation in
    let text = try invocation.requiredPhrase("the TEXT to search for")
    try Destination(invocation).write { try $0.search(text) }
    return .done
  }
}
