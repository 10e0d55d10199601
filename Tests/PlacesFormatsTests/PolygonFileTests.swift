import Foundation
import PlacesDB
import PlacesFormats
import PlacesTestSupport
import Testing

struct PolygonFileTests {
  private static let outer = "[[0, 0], [9, 0], [9, 8], [0, 8], [0, 0]]"
  private static let hole = "[[1, 1], [2, 1], [2, 2], [1, 2], [1, 1]]"
  private static let island = "[[20, 0, 5], [21, 0, 5], [21, 1, 5]]"

  private static func ring(_ role: String, _ tuples: String) -> String {
    "<\(role)BoundaryIs><LinearRing><coordinates>\(tuples)</coordinates></LinearRing></\(role)BoundaryIs>"
  }

  @Test(arguments: [
    #"{"type": "MultiPolygon", "coordinates": [[\#(outer), \#(hole)], [\#(island)]]}"#,
    #"{"features": [{"geometry": {"type": "Polygon", "coordinates": [\#(outer), \#(hole)]}}, {"geometry": null},"#
      + #"{"geometry": {"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": [1.5, 1.5]},"#
      + #"{"type": "Polygon", "coordinates": [\#(island)]}]}}], "crs": {"properties": {"name": "urn:ogc:def:crs:OGC:1.3:CRS84"}}}"#,
    "<kml><Placemark><MultiGeometry><Polygon>\(ring("inner", "1,1 2,1 2,2 1,2"))\(ring("outer", "0,0 0,8\n9,8 9,0 0,0"))</Polygon>"
      + "<Polygon>\(ring("outer", "20,0,5 21, 0, 5 21,1,5"))</Polygon></MultiGeometry></Placemark></kml>",
  ])
  func everyFormGivesTheSameGround(text: String) throws {
    let area = Area.inside(try Boundary(data: Data(text.utf8)))
    let points = [
      Coordinate(7, 8.5), Coordinate(0.2, 20.5), Coordinate(1.5, 1.5), Coordinate(8.5, 7), Coordinate(1, 15),
    ]
    #expect(points.map(area.contains) == [true, true, false, false, false])
  }

  @Test(
    arguments: [
      (#"{"type": "LineString", "coordinates": [[0, 0], [1, 1]]}"#, "no polygon"),
      (#"{"type": "Polygon", "coordinates": [[[0, 0], [1, 1], [0, 0]]]}"#, "three corners"),
      ("[\n{\"type\": \"Polygon\", \"coordinates\": [[[0, 0], [1, 95], [2, 0]]]}]", "line 2: latitude 95"),
      (#"{"type": "Polygon", "coordinates": [[0, 0], [1, 1], [2, 0]]}"#, "at $.coordinates[0][0]"),
      (#"{"type": "Polygon", "coordinates": [[[0, 0] [1, 1]]]}"#, "around character"),
      (#"{"crs": {"properties": {"name": "EPSG:3857"}}, "type": "Polygon"}"#, "in EPSG:3857"),
      (#"{"type": "Topology", "arcs": []}"#, "TopoJSON"),
    ] as [(String, String)])
  func faultIsNamed(text: String, cause: String) {
    #expect(failure { try Boundary(data: Data(text.utf8)) }?.description.contains(cause) == true)
  }

  @Test(arguments: [(170, -170, true), (170, 190, nil), (-100, 100, false)] as [(Int, Int, Bool?)])
  func longEdgeIsToldOf(from: Int, to: Int, crosses: Bool?) throws {
    let text = #"{"type": "Polygon", "coordinates": [[[\#(from), 0], [\#(to), 0], [\#(to), 9], [\#(from), 9]]]}"#
    var notices: [Notice] = []
    let boundary = try GeoDocument(Array(text.utf8), name: "file", options: .polygons).boundary { notices.append($0) }
    #expect(Area.inside(boundary).contains(Coordinate(5, 180)) == (crosses != false))
    #expect(notices.map { $0.message.contains("taken to cross") } == [crosses].compactMap { $0 })
  }
}
