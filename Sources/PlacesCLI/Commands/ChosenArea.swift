import PlacesCommon
import PlacesDB
import PlacesParsing
import PlacesService

/// The area that a command works on: a circle around a place, a route of places, or a drawn area.
struct ChosenArea {
  struct Resolved {
    let area: Area
    let name: String?
    var routeDetails = RouteDetails()
  }

  static let options = options(aroundPlace: "12km")

  static func options(aroundPlace defaultRadius: String) -> [AnyOption] {
    let help = "How far around the place (default: \(defaultRadius)) or from the route (default: 1km)"
    return [.radius.described(as: help), .via] + DrawnArea.options
  }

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

  func resolve(
    with locate: (Place) throws -> Location,
    defaultRadius: (_ center: Location) throws -> Distance = { _ in .defaultIngestRadius }
  ) throws -> Resolved {
    if let center = try place.map(locate) {
      let area = Area.circle(around: center.coordinate, radius: try radius ?? defaultRadius(center))
      return Resolved(area: area, name: center.name)
    }
    guard let itinerary else {
      return Resolved(
        area: drawn?.area ?? .world, name: drawn?.name, routeDetails: drawn?.routeDetails ?? RouteDetails())
    }
    let stops = try itinerary.places.map(locate)
    return Resolved(
      area: .corridor(along: try stops.route, radius: radius ?? .defaultRouteRadius), name: stops.routeName,
      routeDetails: RouteDetails(waypoints: stops.map(RouteDetails.Waypoint.init)))
  }
}
