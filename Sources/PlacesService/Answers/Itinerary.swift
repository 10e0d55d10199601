import PlacesDB
import PlacesInput

/// A route that is given as places, which straight legs join.
package struct Itinerary: Sendable {
  package static let option = Option(
    "via", .place, "A route of straight legs: give it once for each place, in order", mayRepeat: true)

  package let places: [Place]

  /// `nil` if the option was not given.
  package init?(_ values: OptionValues) throws {
    places = try values.values(Self.option.name, Place.init(parsing:))
    guard !places.isEmpty else { return nil }
    guard places.count >= 2 else {
      throw PlacesError(.invalidInput, "a route needs two places or more, so give it again").blaming(
        option: Self.option.name)
    }
  }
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
