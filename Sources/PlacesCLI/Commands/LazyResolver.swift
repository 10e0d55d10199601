import PlacesDB
import PlacesParsing
import PlacesService

/// Opens the database only when it meets the first name.
final class LazyResolver {
  private let invocation: Invocation
  private let languages: [String]
  private lazy var database = Result { try invocation.database() }

  init(_ invocation: Invocation) throws {
    self.invocation = invocation
    languages = try invocation.options[.languages] ?? []
  }

  func resolve(_ place: Place) throws -> Location {
    try place.location ?? database.get().resolve(place, languages: languages, notify: Terminal.tell)
  }
}
