import PlacesDB
import PlacesInput
import PlacesService

/// The area that `extract` or `remove` works on: a circle around a place, a route of places, or a drawn area.
struct ChosenArea {
  static let options: [AnyOption] =
    [.radius.described(as: "How far around the place (default: 12km) or from the route (default: 1km)"), .via]
    + DrawnArea.options

  private let place: Place?
  private let itinerary: Itinerary?
  private let radius: Distance?
  private let drawn: DrawnArea?

  /// Checks all that can be checked without a database.
  init(_ invocation: Invocation) throws {
    try invocation.allowOperands(or: .box, .via, .along, .within)
    place = try invocation.place()
    itinerary = try invocation.options[.via]
    radius = try invocation.options[.radius]
    guard radius == nil || place != nil || itinerary != nil || invocation.options.has(.along) else {
      throw UsageError("--radius needs a place or a route")
    }
    drawn = try DrawnArea(invocation.options, radius: radius)
  }

  /// Whether none was given, which means the whole world.
  var isEverywhere: Bool { place == nil && itinerary == nil && drawn == nil }

  func resolve(with locate: (Place) throws -> Location) throws -> (area: Area, name: String?) {
    if let center = try place.map(locate) {
      return (.circle(around: center.coordinate, radius: radius ?? .defaultIngestRadius), center.name)
    }
    guard let itinerary else { return (drawn?.area ?? .world, drawn?.name) }
    return (.corridor(along: try itinerary.places.map(locate).route, radius: radius ?? .defaultRouteRadius), nil)
  }
}
