import Foundation
import PlacesDB
import PlacesInput
import PlacesService

/// An area that the options give without any place having to be looked up.
struct DrawnArea: Sendable {
  static let options = [
    Option("along", .path(placeholder: "FILE"), "The corridor along a route: GPX, TCX, KML, KMZ, GeoJSON or WKT"),
    Option("within", .path(placeholder: "FILE"), "The inside of polygons: GeoJSON, KML, KMZ or WKT"),
    Option("bbox", .text(placeholder: "W,S,E,N"), "A box"),
  ]

  let area: Area
  let name: String?

  /// `nil` if none of the options was given.
  init?(_ options: OptionValues, radius: Distance?) throws {
    if let path = options.text("along") {
      let route = try GeoDocument(path: path, options: .route).route(notify: Terminal.tell)
      area = .corridor(along: route, radius: radius ?? .defaultRouteRadius)
      name = Self.name(ofFile: path, holding: "the route")
    } else if let path = options.text("within") {
      area = .inside(try GeoDocument(path: path, options: .polygons).boundary(notify: Terminal.tell))
      name = Self.name(ofFile: path, holding: "the polygons")
    } else if let box = try options.value("bbox", BoundingBox.init(parsing:)) {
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
