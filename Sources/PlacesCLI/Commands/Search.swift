import PlacesDB
import PlacesFormats

extension Command {
  static let search = Command(
    name: "search", operands: "TEXT", summary: "Find articles by title or description, anywhere",
    details: """
      Case, accents, punctuation and the order of words do not matter. An exact title comes first, then other title matches.

        placesdb search van gogh museum
      """, options: Query.options(sortingBy: ["top", "title"])
  ) { invocation in
    let text = try invocation.requiredPhrase("the TEXT to search for")
    let query = try Query(invocation)
    let answer = try query.database.search(text, limit: query.limit, filter: query.filter)
    try query.deliver([Report(answer, heading: "Matching '\(text)'")])
    if answer.articles.isEmpty, answer.coverage != .full {
      Terminal.say("Only what the database holds was searched; `placesdb info` shows what that is.")
    }
    return .done
  }
}
