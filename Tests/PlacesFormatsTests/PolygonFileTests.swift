import Foundation
import PlacesDB
import PlacesInput
import PlacesService
import PlacesTestSupport
import Testing

struct PolygonFileTests {
  private static let outer = "[[0, 0], [9, 0], [9, 8], [0, 8], [0, 0]]"
  private static let hole = "[[1, 1], [2, 1], [2, 2], [1, 2], [1, 1]]"
  private static let island = "[[20, 0, 5], [21, 0, 5], [21, 1, 5]]"
  private static let rings = "((0 0, 9 0, 9 8, 0 8, 0 0), (1 1, 2 1, 2 2, 1 2, 1 1))"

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
    #"{"type": "Polygon", "coordinates": [\#(outer), \#(hole)]}"# + "\n"
      + #"{"geometry": {"type": "Polygon", "coordinates": [\#(island)]}, "properties": {"density": NaN}}"#,
    "\u{feff}SRID=4326;MultiPolygon (\(rings),\r\n((20 0,21 0,21 1)))\r\n",
    "POLYGON \(rings)\nGEOMETRYCOLLECTION (POINT (1.5 1.5), POLYGON EMPTY, POLYGON Z ((20 0 5, 21 0 5, 21 1 5)))",
    "WKT,name,lat,lon\n\"POLYGON \(rings)\",A,1,2\n,B,,\n\"POLYGON ((20 0, 21 0, 21 1))\",C,3,4",
    "Areas\nname;shape\nA;POLYGON \(rings)\nB;POINT (1 2)\nC;POLYGON ((20 0, 21 0, 21 1))",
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
      (#"{"type": "Polygon", "coordinates": [[0, 0], [1, 1], [2, 0]]}"#, "a position must be a list"),
      (#"{"type": "Polygon", "coordinates": [[[0, 0] [1, 1]]]}"#, "before '[1, 1]]]}'"),
      (#"{"crs": {"properties": {"name": "EPSG:3857"}}, "type": "Polygon", "coordinates": []}"#, "in EPSG:3857"),
      ("POLYGON ((0 0, 1 1 2, 2))", "(WKT) is not valid: it needs a number before '))'"),
      ("a;b\nPOLYGON \(rings);POLYGON \(rings)", "columns 1 and 2"), ("a,b\n1,2", "no polygon"),
      ("SRID=3857;POLYGON \(rings)", "SRID=3857"), ("POLYGON ((5000 5000, 6000 5000, 6000 7000))", "projected"),
      (String(repeating: "GEOMETRYCOLLECTION (", count: 200), "nests deeper"),
      (#"{"type": "Topology", "arcs": []}"#, "TopoJSON"),
    ] as [(String, String)])
  func faultIsNamed(text: String, cause: String) {
    #expect(failure { try Boundary(data: Data(text.utf8)) }?.description.contains(cause) == true)
  }

  @Test func borderMayBeLongerThanATablesRow() throws {
    let edge = (0..<100_000).map { "\(Double($0) / 10_000) 0.000001" }.joined(separator: ", ")
    let boundary = try Boundary(data: Data("name,geom\nA,\"POLYGON ((\(edge), 10 9, 0 9))\"".utf8))
    #expect(Area.inside(boundary).contains(Coordinate(5, 5)))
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
