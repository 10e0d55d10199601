import Foundation
import PlacesCommon
import PlacesDB
import PlacesInput
import PlacesService

extension AnyOption {
  static let along = TextOption(
    "along", .path(placeholder: "FILE"), "The corridor along a route: GPX, TCX, KML, KMZ, GeoJSON or WKT")
  static let within = TextOption(
    "within", .path(placeholder: "FILE"), "The inside of polygons: GeoJSON, KML, KMZ or WKT")
}

/// An area that the options give without any place having to be looked up.
struct DrawnArea: Sendable {
  static let options: [AnyOption] = [.along, .within, .box.described(as: "A box")]

  let area: Area
  let name: String?
  private(set) var routeDetails = RouteDetails()

  /// `nil` if none of the options was given.
  init?(_ options: OptionValues, radius: Distance?) throws {
    if let path = options[.along] {
      let document = try GeoDocument(path: path, options: .route)
      area = .corridor(along: try document.route(notify: Terminal.tell), radius: radius ?? .defaultRouteRadius)
      routeDetails = document.routeDetails
      name = Self.name(ofFile: path, holding: "the route")
    } else if let path = options[.within] {
      area = .inside(try GeoDocument(path: path, options: .polygons).boundary(notify: Terminal.tell))
      name = Self.name(ofFile: path, holding: "the polygons")
    } else if let box = try options[.box] {
      area = .box(box)
      name = nil
    } else {
      return nil
    }
  }

  static func name(ofFile path: String, holding content: String) -> String {
    path == "-" ? content : URL(fileURLWithPath: path).lastPathComponent
  }
}
