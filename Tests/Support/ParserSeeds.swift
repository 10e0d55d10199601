import Foundation

extension Parser {
  /// Valid inputs to start mutating from.
  package var seeds: [[UInt8]] {
    let texts: [String] =
      switch self {
      case .place:
        [
          "52.35, 4.83", "N 45° 25.495' W 075° 41.740'", "51°28′40.1″N 0°0′5.3″W", "38,79 -9,79", "4.7,52.3,5,52.4",
          "geo:0,0?q=52.35,4.83(Home)", "wikipedia://places?lat=52.35&lon=4.83&title=A%26B",
          "wikipedia://places?WMFArticleURL=https://en.wikipedia.org/wiki/Artis",
          "https://www.google.com/maps/place/A/@52.3,4.8,17z/data=!3d52.36!4d4.88", "https://osm.org/#map=9/52.3/4.8",
        ]
      case .link:
        [
          "8FW4V75V+8Q", "SRID=4326;POINT (4.8 52.3)", "lat: ５２ deg 21 min N, lon: 4d53m6s E",
          "https://yandex.ru/maps/?ll=30.3%2C59.9&rtext=1,2~3,4", "osmand.net/map/?pin=1,2#9/3/4",
          "https://www.google.com/maps/dir/1,2/B/@3,4,9z/data=!1m5!2m2!1d5!2d6", "https://2gis.ru/geo/30.3,59.9",
          "https://geohack.toolforge.org/geohack.php?params=48_51_N_2_17_E_type:city",
          "https://en.wikipedia.org/wiki/Special:Map/9/52.3/4.8", "https://bing.com/maps?rtp=pos.1_2~pos.3_4",
        ]
      case .polygon: Self.polygons
      case .join: Self.feeds + ["Paris\n# Next\nLyon, France\n"]
      case .columns: ["name,lat,lon\nA;52,35;4,83\n", "lat=Y,lon=3\nName,Y,X (°W)\nA,1,2\n"]
      case .distance: ["500m", "1.5 km", "0,5 miles"]
      case .text: ["St. Paul's 東京 Łódź", "city(334,000"]
      case .feed: Self.feeds
      case .json: Self.documents
      case .wkt: Self.geometries
      case .table: ["page_id,title,lat,lon,links,popularity,wikidata\n1,\"A, \"\"B\"\"\",52.3,4.8,\"1,200\",1e-6,Q7\n"]
      case .archive, .tiles: []
      case .dump:
        [
          "CREATE TABLE `page` (\n `a` int,\n `b` blob\n);\nINSERT INTO `page` VALUES (1,'x\\'y'),\n(-2,0x41),(NULL,_binary '');\n"
        ]
      }
    guard self != .tiles else { return [Self.pmTiles] }
    return self == .archive ? [Self.kmz, Self.longKMZ] : texts.map { Array($0.utf8) }
  }

  /// Nothing in it is packed, so that a mutation reaches the directories. The root has a tile and leads to a leaf of two.
  private static let pmTiles: [UInt8] = {
    let root: [UInt8] = [2, 0, 1, 1, 0, 2, 9, 1, 1]
    let leaf: [UInt8] = [2, 1, 3, 3, 1, 2, 2, 3, 0]
    let sections = [root, Array("{}".utf8), leaf, [0x1a, 0, 0x1a, 0, 0x1a, 0]]
    var header = Array("PMTiles".utf8) + [3]
    var offset = 127
    for section in sections {
      header += [offset, section.count].flatMap { [UInt8($0)] + repeatElement(0, count: 7) }
      offset += section.count
    }
    header += repeatElement(0, count: 24) + [1, 1, 1, 1, 0, 1] + repeatElement(0, count: 25)
    return header + sections.joined()
  }()

  private static let feeds = [
    #"{"locations": [{"name": "A", "lat": 52.35, "long": "4.83"}]}"#,
    #"{"features": [{"geometry": {"type": "Point", "coordinates": [4.8, 52.3]}, "properties": {"name": "A"}},"#
      + #"{"geometry": {"type": "MultiLineString", "coordinates": [[[4, 52], [5, 53]]]}}]}"#,
    #"<gpx><wpt lat="52.3" lon="4.8"><name>A</name></wpt><trk><trkseg><trkpt lat="1" lon="2"/></trkseg></trk></gpx>"#,
    "<kml><Placemark><name><![CDATA[A]]></name><Point><coordinates>4.8,52.3,0</coordinates></Point></Placemark></kml>",
    "My trip\nName;Lat;Lon\n\"A;B\";52,35;4° 49,8' E\n",
    "stop_name,LatD,LatM,LatS,NS,LonD,LonM,LonS,EW\nA,41,5,59,S,80,39,0,W\n",
    "Title,URL\nA,https://maps.google.com/?q=1+2\nB,geo:0;0\nC,POINT (1 2)\n", tcx,
    "X,Y,Location,lat_wgs84,lon_wgs84,datum\n,,,°N,°W,\n5000,6000,\"A (1.5, 2.5)\",402430N,034100W,NAD83\n",
  ]

  private static let documents = [
    #"{"lat": 1, "lng": 2, "data": {"pins": [{"name": "\u00e9\n", "at": {"lat": 5e1, "lon": -4.8}, "n": [NaN, true,]}]}}"#,
    #"{"lat": 1, "lon": 2, "tags": {"name": "A"}}"# + "\n" + #"{"geo": {"type": "Point", "coordinates": [2, 1]}}"#,
    #"{"crs": {"properties": {"name": "EPSG:4326"}}, "features": [{"id": 1, "properties": null, "geometry": "#
      + #"{"type": "GeometryCollection", "geometries": [{"type": "MultiPoint", "coordinates": [[1, 2]]}]}}]}"#,
  ]

  private static let geometries = [
    "SRID=4326;MULTIPOLYGON Z (((0 0 1, 9 0 1, 9 9 1), (5 1 1, 6 1 1, 6 2 1)))",
    "GEOMETRYCOLLECTION (MULTIPOINT (1 2, (3 4)), LINESTRING EMPTY, POLYGON ((0 0, 9e0 0, 9 9)))",
    "name,geom\nA,\"POLYGON ((0 0, 9 0, 9 9))\"\nB,\"MULTILINESTRING ((1 2, 3 4))\"\n",
  ]

  private static let polygons = [
    #"{"type": "MultiPolygon", "coordinates": [[[[170, 0], [-170, 0], [-170, 9], [170, 9]], [[175, 1], [176, 1], [175, 2]]]]}"#,
    #"{"type": "Polygon", "coordinates": [[[0, 80], [120, 80], [-120, 85], [0, 80]]]}"#,
    "<kml><Placemark><Polygon><outerBoundaryIs><LinearRing><coordinates>0,0 9,0 9,9 0,0</coordinates></LinearRing>"
      + "</outerBoundaryIs></Polygon></Placemark></kml>",
  ]

  /// Two tracks, 1, 2 to 3, 4 and 5, 6, and a course point.
  package static let tcx: String = {
    func position(_ latitude: Int) -> String {
      "<Position><LatitudeDegrees>\(latitude)</LatitudeDegrees><LongitudeDegrees>\(latitude + 1)</LongitudeDegrees></Position>"
    }
    return "<TrainingCenterDatabase><Lap><Track><Trackpoint>\(position(1))</Trackpoint><Trackpoint/></Track></Lap><Lap>"
      + "<Track><Trackpoint>\(position(3))</Trackpoint></Track><Track><Trackpoint>\(position(5))</Trackpoint></Track></Lap>"
      + "<CoursePoint><Name>A</Name>\(position(7))</CoursePoint></TrainingCenterDatabase>"
  }()

  /// A KMZ file whose second KML file has one placemark, "A" at 52.3, 4.8.
  package static let kmz = [UInt8](
    Data(
      base64Encoded: """
        UEsDBBQAAAAAAAAAIQDnFxzBGQAAABkAAAAHAAAAZG9jLmttbDxrbWw+PE5ldHdvcmtMaW5rLz48L2ttbD5QSwMEFAAAAAgAAAAh
        ABYjvAJHAAAAYgAAAAsAAABmaWxlcy9hLmttbLPJzs2xswnISUxOzU0syrazyUvMTbVztNEH0zYB+Zl5JXY2yfn5RSmZeYklqcV2
        JnoWOqZGesY2+siiNvpQpfpIZumDDAcAUEsBAhQDFAAAAAAAAAAhAOcXHMEZAAAAGQAAAAcAAAAAAAAAAAAAAIABAAAAAGRvYy5r
        bWxQSwECFAMUAAAACAAAACEAFiO8AkcAAABiAAAACwAAAAAAAAAAAAAAgAE+AAAAZmlsZXMvYS5rbWxQSwUGAAAAAAIAAgBuAAAA
        rgAAAAAA
        """, options: .ignoreUnknownCharacters) ?? Data())

  /// That placemark in a Zip64 archive.
  package static let longKMZ = [UInt8](
    Data(
      base64Encoded: """
        UEsDBC0AAAAAAAAAIQAWI7wC//////////8HABQAZG9jLmttbAEAEABiAAAAAAAAAGIAAAAAAAAAPGttbD48UGxhY2VtYXJrPjxu
        YW1lPkE8L25hbWU+PFBvaW50Pjxjb29yZGluYXRlcz40LjgsNTIuMzwvY29vcmRpbmF0ZXM+PC9Qb2ludD48L1BsYWNlbWFyaz48
        L2ttbD5QSwECLQAtAAAAAAAAACEAFiO8Av//////////BwAcAAAAAAAAAAAAAAD/////ZG9jLmttbAEAGABiAAAAAAAAAGIAAAAA
        AAAAAAAAAAAAAABQSwYGLAAAAAAAAAAtAC0AAAAAAAAAAAABAAAAAAAAAAEAAAAAAAAAUQAAAAAAAACbAAAAAAAAAFBLBgcAAAAA
        7AAAAAAAAAABAAAAUEsFBgAAAAD///////////////8AAA==
        """, options: .ignoreUnknownCharacters) ?? Data())
}
