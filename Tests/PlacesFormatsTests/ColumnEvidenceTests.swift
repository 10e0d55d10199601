import Foundation
import PlacesDB
import PlacesInput
import PlacesParsing
import PlacesService
import PlacesTestSupport
import Testing

extension Feed {
  init(text: String, columns: String? = nil) throws {
    let options = ReadingOptions(allowsNames: true, columns: try columns.map(ColumnChoice.init(parsing:)))
    try self.init(GeoDocument(Array(text.utf8), name: "file", options: options))
  }

  var coordinates: [Coordinate] { locations.map(\.coordinate) }
}

extension PlacesError {
  var columnChoices: [String] { if case .nameColumns(let choices) = remedy { choices } else { [] } }
}

/// The position's columns are chosen by the header and a sample of the rows, and never in silence.
struct ColumnEvidenceTests {
  private static let quito = Coordinate(-0.25, -78.5)

  @Test(arguments: [
    "name,X (latitude),Y (longitude)\nA,-0.25,-78.5", "name,x,y,tree_lat,tree_lon\nA,3,4,-0.25,-78.5",
    "Name;Breite (m);Länge (m);shape\nA;3,5;4,5;POINT (-78.5 -0.25)",
    "X,Y,name,LAT_DD,LON_DD\n778000,9972000,A,-0.25,-78.5", "name,lat,lon,x,y\nA,9972000,778000,-78.5,-0.25",
    "name,x_utm,y_utm,x_wgs84,y_wgs84\nA,7,9,-78.5,-0.25", "name,lat,lon,lat_wgs84,lon_wgs84\nA,-0.2,-78.4,-0.25,-78.5",
    "name,lat_nad27,lon_nad27,lat_nad83,lon_nad83\nA,-0.2,-78.4,-0.25,-78.5",
    "name,Mapped Location\nA,\"9 Calle\nQuito\n(-0.25, -78.5)\"", "name;coordonneesXY\nA;[-78.5,-0.25]",
    "name;xy;geo_point_2d\nA;1.5,2.5;-0.25, -78.5", "地点名,所在地緯度,所在地経度\nA,-0.25,-78.5",
    "name,lat,lon\nA,001500S,0783000W", "name,lat,lon\nA,0015S,07830W", "name,coordinates\nA,001500S 0783000W",
    "name,lat,lon,geodeticDatum\nA,-0.25,-78.5,World Geodetic System 1984",
    "name,lat,lon,Datum\nA,-0.25,-78.5,24.12.2025", "name,lat,lon,Datum\nA,-0.25,-78.5,Mai 2025",
    "name,lat,lon,crs\nA,-0.25,-78.5,UIO", "name,lat,lon,vertical_datum\nA,-0.25,-78.5,EGM96",
    "name,dec_lat,dec_lon,coord_datum,dec_coord_datum\nA,-0.25,-78.5,NAD27,NAD83",
    "name,lat,lon,type,Type,links,Links\nA,-0.25,-78.5,a,b,c,d", "[name],[lat],[lon]\nA,-0.25,-78.5",
    "name,stop_lat,stop_lon,lat_source,lon_source\nA,-0.25,-78.5,map,map",
    "name,stop_lat,stop_lon,geometry\nA,-0.25,-78.5,POINT (-78.5 -0.25)",
    "name,the_geom\nA,MULTIPOINT ((-78.5 -0.25))", "name,site_lat,site_lon,gps\nA,-0.25,-78.5,yes",
  ])
  func strongestCandidateIsRead(text: String) throws {
    let feed = try Feed(text: text)
    #expect(feed.locations == [Location(name: "A", coordinate: Self.quito)] && feed.problems == [])
  }

  @Test(
    arguments: [
      ("name;xy\nA;-0.25,-78.5", ["latlon=xy", "lonlat=xy"]),
      ("name,geometry\nA,\"-0.25,-78.5\"", ["latlon=geometry", "lonlat=geometry"]),
      ("a_lat,a_lon,b_lat,b_lon,c,d\n-0.25,-78.5,1,2,Y,X", ["lat=a_lat,lon=a_lon", "lat=b_lat,lon=b_lon"]),
      ("lat,lon,lat\n-0.25,-78.5,3", ["lat=lat,lon=lon", "lat=3,lon=lon"]),
      ("name,Noord,Oost\nA,-0.25,-78.5", ["lat=Noord,lon=Oost", "lat=Oost,lon=Noord"]),
      ("A;-0,25;-78,5", ["lat=2,lon=3", "lat=3,lon=2"]),
      (
        #"[{"a": {"lat": -0.25, "lon": -78.5}, "b": {"lat": 1, "lon": 2}}]"#,
        ["lat=a.lat,lon=a.lon", "lat=b.lat,lon=b.lon"]
      ),
      (
        #"{"a": [{"lat": -0.25, "lon": -78.5}], "b": [{"y": 1, "x": 2}]}"#, ["lat=a.lat,lon=a.lon", "lat=b.y,lon=b.x"]
      ),
    ] as [(String, [String])])
  func refusalGivesTheChoicesThatSettleIt(text: String, choices: [String]) throws {
    #expect(failure { try Feed(text: text) }?.columnChoices == choices)
    #expect(try Feed(text: text, columns: choices[0]).coordinates == [Self.quito])
    #expect(try Feed(text: text, columns: choices[1]).coordinates != [Self.quito])
  }

  @Test func numbersThatCannotBeDegreesSettleAnOrder() throws {
    #expect(try Feed(text: "name;xy\nA;139.7,35.6\nB;135.5,34.7").coordinates.map(\.latitude) == [35.6, 34.7])
    #expect(try Feed(text: "name;xy\nA;35.6,139.7\nB;34.7,135.5").coordinates.map(\.latitude) == [35.6, 34.7])
  }

  @Test func swappedColumnsAreNotReadWhereTheyHappenToFit() {
    let text = "name,lat,lon,x,y\n" + [4.9, 139.7, -122.4, 151.2, 2.3].map { "A,\($0),35,1,2\n" }.joined()
    #expect(failure { try Feed(text: text) }?.columnChoices == ["lat=lon,lon=lat"])
  }

  @Test(arguments: [
    "x,y\n155000.5,463000", "name,geom\nA,POINT (155000.5 463000)", "Easting,Northing\n155000.5,463000",
    #"{"type": "Point", "coordinates": [155000.5, 463000]}"#, "X (m),Y (m)\n15,46",
  ])
  func projectedNumbersAreNamed(text: String) {
    let reason = failure { try Feed(text: text) }?.reason ?? ""
    #expect(reason.contains("projected") && reason.contains("WGS 84"))
  }

  @Test(arguments: ["s.d.;s.d.", "N/A;N/A", "w;s", "-;-", "0;0", ";", "n.d.;w.d.", "Y;X", "-999;-999"])
  func firstRowNeitherChangesAColumnNorVanishes(cells: String) throws {
    let feed = try Feed(text: "name;lat;lon\nA;\(cells)\nB;1,5;2,5\n")
    #expect(feed.coordinates == [Coordinate(1.5, 2.5)] && feed.problems.map(\.line) == [2])
  }

  @Test func oneRowsLettersAreNoHemispheres() throws {
    let feed = try Feed(text: "size,lat,lon,wing\nM,1,2,North wing\nS,3,4,W\nL,5,6,Annex")
    #expect(feed.coordinates == [Coordinate(1, 2), Coordinate(3, 4), Coordinate(5, 6)])
  }

  @Test func rowWithoutItsLettersIsReported() throws {
    let feed = try Feed(text: "lat,a,lon,b\n1,S,2,W\n3,,4,\n5,N,6,E")
    #expect(feed.coordinates == [Coordinate(-1, -2), Coordinate(5, 6)] && feed.problems.map(\.line) == [3])
  }

  @Test(arguments: ["Tokyo", "Arc 1960", "EPSG:4230", "4230", "WGS 72", "unknown"])
  func rowInAnyOtherDatumIsSkipped(datum: String) throws {
    let feed = try Feed(text: "lat,lon,datum\n1,2,\(datum)\n3,4,ETRS89\n5,6,\n7,8,epsg:4326")
    #expect(feed.coordinates.map(\.latitude) == [3, 5, 7] && feed.problems.map(\.line) == [2])
  }

  @Test(
    arguments: [
      ("Name,Latitude,lng\nA,1,2", nil), (#"[{"lat": 1, "long": 2}]"#, nil),
      ("x,y,Nom\n1,2,A", "file: read 'y' as the latitude; 'x' as the longitude; 'Nom' as the name."),
      ("lat,lon\n°N,°W\n1,2", "file: read 'lat (°N)' as the latitude; 'lon (°W)' as the longitude, counting west."),
      ("id;coordinates\n1;1.5, 2.5", "file: read 'coordinates' as the position, latitude first."),
      (#"{"pins": [{"lat": 1, "lon": 2}]}"#, "file: read the list 'pins'."),
    ] as [(String, String?)])
  func whatIsNotPlainIsSaid(text: String, notice: String?) throws {
    #expect(try Feed(text: text).notices == [notice].compactMap { $0 })
  }

  @Test(arguments: ["id,destination\n1,Paris\n2,Lyon", "Who,Country\nAnn,France", "who,where\nAnn,Paris"])
  func tableWithoutAPositionIsNoListOfNames(text: String) {
    #expect(failure { try Feed(text: text) }?.reason.hasPrefix("no header names a latitude") == true)
  }

  @Test(arguments: ["Salem, ID\nParis, France", "Paris,France\nLyon,France", "West Point\ngeo:1,2", "Lyon\nLocation"])
  func listOfNamesIsNoTable(text: String) async throws {
    let feed = try await Feed(text: text).resolvingNames { _ in Location(coordinate: Self.quito) }
    #expect(feed.locations.count == 2 && feed.problems == [])
  }
}
