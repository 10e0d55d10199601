import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// A format that is not read is named, and the line that the message gives really converts it.
@Suite(.enabled(if: ["ogr2ogr", "gpsbabel"].allSatisfy(isInstalled)))
struct ConversionTests {
  private static let source = """
    {"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {"name": "Tower"},
      "geometry": {"type": "Point", "coordinates": [4.83, 52.35]}}]}
    """
  private static let grid = "ogr2ogr -t_srs EPSG:28992"

  let shell: Shell

  init() throws {
    shell = try Shell()
    try shell.run("import -", input: "title,lat,lon\nTower,52.35,4.83\n")
    try shell.scratch.write(Self.source, to: "source.json")
  }

  /// Runs the command on the file, then the line that it advises, then the command on what that line wrote.
  private func titlesAfterConverting(_ file: String, named name: String, for command: String) throws -> [String] {
    let refusal = try shell.script("placesdb \(command) \"\(file)\"")
    #expect(refusal.status != 0 && refusal.errors.contains(name), "\(refusal.errors)")
    let line = try #require(refusal.errors.split(separator: "\n").last).replacing("EPSG:CODE", with: "EPSG:28992")
    let answer = try shell.output(ofScript: "\(line) >&2; placesdb \(command) converted.* --radius 5m --format json")
    return JSONValue(parsing: answer).articles.elements.compactMap(\.title.string)
  }

  @Test(
    arguments: [
      ("Ann's stops.shp", "shapefile", "\(grid) \"Ann's stops.shp\" source.json"),
      ("a.zip", "shapefile", "\(grid) a.shp.zip source.json && mv a.shp.zip a.zip"),
      ("a.gpkg", "GeoPackage", "\(grid) a.gpkg source.json && \(grid) -update -nln empty -where 0 a.gpkg source.json"),
      ("a.json", "EPSG::28992", "\(grid) -f GeoJSON a.json source.json"),
      ("a.json", "projected", "\(grid) -f GeoJSON /vsistdout/ source.json | grep -v crs > a.json"),
      ("a.txt", "projected", "\(grid) -f CSV -lco GEOMETRY=AS_XY /vsistdout/ source.json > a.txt"),
      ("a.csv", "projected", "\(grid) -lco GEOMETRY=AS_WKT a.csv source.json"),
      (
        "a.json", "Esri",
        #"echo '{"geometryType": "esriGeometryPoint", "spatialReference": {"wkid": 4326}, "fields": [], "#
          + #""features": [{"attributes": {}, "geometry": {"x": 4.83, "y": 52.35}}]}' > a.json"#
      ),
      (
        "a.json", "TopoJSON",
        #"echo '{"type": "Topology", "arcs": [], "objects": {"a": {"type": "GeometryCollection", "#
          + #""geometries": [{"type": "Point", "coordinates": [4.83, 52.35]}]}}}' > a.json"#
      ),
      (
        "a.kml", "NetworkLink",
        "ogr2ogr b.kml source.json && echo '<kml><NetworkLink><Link><href>b.kml</href></Link></NetworkLink></kml>' > a.kml"
      ),
    ] as [(String, String, String)])
  func placesAreConverted(file: String, name: String, making: String) throws {
    try shell.output(ofScript: making)
    #expect(try titlesAfterConverting(file, named: name, for: "near --feed") == ["Tower"])
  }

  @Test func linkedKMLIsFetchedByTheLineAndNotByPlacesdb() throws {
    let layer = try shell.output(ofScript: "ogr2ogr -f KML /vsistdout/ source.json")
    let requestCount = Locked(0)
    let server = try LoopbackServer { _, _, client in
      requestCount.withLock { $0 += 1 }
      try client.reply(.init(layer))
    }
    let link = "<NetworkLink><Link><href>\(server.address)/kml?forcekml=1&amp;mid=7</href></Link></NetworkLink>"
    try shell.scratch.write("<kml><Document>\(link)</Document></kml>", to: "a.kml")
    #expect(try shell.script("placesdb within a.kml").errors.contains("NetworkLink"))
    #expect(requestCount.withLock { $0 } == 0)
    #expect(try titlesAfterConverting("a.kml", named: "NetworkLink", for: "near --feed") == ["Tower"])
  }

  @Test func fitIsConverted() throws {
    let points = ["4.82", "4.84"].enumerated().map {
      "<trkpt lat='52.35' lon='\($1)'><time>2026-01-01T10:0\($0):00Z</time></trkpt>"
    }
    try shell.scratch.write("<gpx version='1.1'><trk><trkseg>\(points.joined())</trkseg></trk></gpx>", to: "ride.gpx")
    try shell.output(ofScript: "gpsbabel -i gpx -f ride.gpx -o garmin_fit -F ride.fit")
    #expect(try titlesAfterConverting("ride.fit", named: "FIT", for: "along") == ["Tower"])
  }
}
