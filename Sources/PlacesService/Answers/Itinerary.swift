import PlacesDB
import PlacesParsing

/// A route that is given as places, which straight legs join.
package struct Itinerary: Sendable {
  package let places: [Place]

  init(parsing texts: [String]) throws {
    places = try texts.map(Place.init(parsing:))
    guard places.count >= 2 else {
      throw PlacesError(.invalidInput, "a route needs two places or more, so give it again")
    }
  }
}

extension AnyOption {
  package static let via = Option(
    "via", .place, "A route of straight legs: give it once for each place, in order",
    parseAll: Itinerary.init(parsing:))
}

extension [Location] {
  package var route: Route {
    get throws { try Route(segments: [map(\.coordinate)]) }
  }

  /// As `Paris – Dijon – Lyon`.
  package var routeName: String {
    (count > 4 ? [self[0].description, "…", self[count - 1].description] : map(\.description)).joined(separator: " – ")
  }
}
