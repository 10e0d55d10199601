import PlacesCommon
import PlacesDB

/// Lines or polygons that a user gave, as a file or as text.
package protocol Drawing {
  var routeDetails: RouteDetails { get }

  func route(notify: (Notice) -> Void) throws -> Route
  func boundary(notify: (Notice) -> Void) throws -> Boundary
}

/// The lines or polygons of a piece of well-known text.
package struct TypedDrawing: Drawing {
  package let routeDetails = RouteDetails()

  private let shapes: [WellKnownText.Shape]

  package init(parsing text: String) throws {
    shapes = try WellKnownText.shapes(in: ArraySlice(text.utf8), countPoint: {})
  }

  package func route(notify: (Notice) -> Void) throws -> Route {
    var segments: [[Coordinate]] = []
    for case .line(let points) in shapes { segments.append(try points.map { try $0.coordinate() }) }
    guard !segments.isEmpty else { throw PlacesError(.invalidInput, "the geometry has no line") }
    return try Route(segments: segments)
  }

  package func boundary(notify: (Notice) -> Void) throws -> Boundary {
    var polygons: [[[Vertex]]] = []
    for case .polygon(let rings) in shapes { polygons.append(try rings.map { try $0.map { try $0.vertex() } }) }
    guard !polygons.isEmpty else { throw PlacesError(.invalidInput, "the geometry has no polygon") }
    return try Boundary(drawn: polygons, named: "the polygons", notify: notify)
  }
}

extension Boundary {
  /// Makes a boundary, and tells of an edge that could go either way round the globe. Messages call it by `name`.
  package init(drawn polygons: [[[Vertex]]], named name: String, notify: (Notice) -> Void) throws {
    do {
      try self.init(drawn: polygons)
    } catch let error as PlacesError {
      throw error.at(file: name)
    }
    if let longEdge { notify(Notice("\(name): \(longEdge.explanation)")) }
  }
}

extension LongEdge {
  fileprivate var explanation: String {
    let edge = "the edge from longitude \(from.plainText(decimals: 4)) to \(to.plainText(decimals: 4))"
    return goesShortWay
      ? "\(edge) is taken to cross longitude 180. To go the long way, give it a point in between."
      : "\(edge) is taken to go the long way. To cross longitude 180, count on past it, as 190 for -170."
  }
}
