import Foundation
import PlacesDB
import PlacesInput
import PlacesParsing
import PlacesService
import PlacesTestSupport
import Testing

/// Whatever a header says about its numbers is obeyed or refused.
struct HeaderTests {
  private static let rio = [Location(name: "Rio", coordinate: Coordinate(-22.5, -43.25))]

  private func feed(_ text: String, columns: String? = nil) throws -> Feed {
    let options = ReadingOptions(columns: try columns.map(ColumnChoice.init(parsing:)))
    return try Feed(GeoDocument(Array(text.utf8), name: "table", options: options))
  }

  @Test(arguments: [
    "stop_id,route_long_name,stop_name,stop_lat,stop_lon\n1,Line,Rio,-22.5,-43.25",
    "Nom;Breitengrad;Längengrad\nRio;-22,5;-43,25", "Название,Широта,Долгота\nRio,-22.5,-43.25",
    "Store Name,City,decimalLatitude,decimalLongitude\nRio,Other,-22.5,-43.25",
    "city,country_name,lat,lng\nRio,Brazil,-22.5,-43.25", "NAME,INTPTLAT,INTPTLONG\nRio,-22.5,-43.25",
    "name,POINT_X,POINT_Y\nRio,-43.25,-22.5", "lon,lat,name,home_lat,home_lon\n-43.25,-22.5,Rio,1,2",
    "Name;Koordinaten;Länge;Breite\nRio;-22.5, -43.25;45;12", "position,name,site_lat,site_lon\n1,Rio,-22.5,-43.25",
    "name,Latitude,Longitude,UTM_X_m,UTM_Y_m,Länge [m],Breite [m]\nRio,-22.5,-43.25,465000,5238000,1,2",
    "name,lat,lon,lat_min,lon_min\nRio,-22.5,-43.25,1,2", "name,lats,lons\nRio,-22.5,-43.25",
    "S/N,name,lat,lon,We,lat_ref\n1,Rio,-22.5,-43.25,us,map", "Street Name,City,lat,lon\nRua,Rio,-22.5,-43.25",
    "name,lat (WGS-84 North),lon (degrees-east)\nRio,-22.5,-43.25",
    "name,Latitude (store's),Longitude (°) w/o offset\nRio,-22.5,-43.25",
    "name,Latitude (-90 to 90 N),Longitude (-180 to 180 E)\nRio,-22.5,-43.25",
    "name,U.S. Latitude,U.S. Longitude\nRio,-22.5,-43.25",
    "name,Latitude (D M S),Longitude (deg min sec)\nRio,-22 30 0,-43 15 0",
    "name,LAT_DEG,LAT_MIN,LAT_HEMIS,LAT_DECIMAL,LONG_DEG,LONG_MIN,LONG_HEMIS,LONG_DECIMAL\nRio,1,1,S,-22.5,2,2,W,-43.25",
    "nom;geo_point_2d;geo_shape\nRio;-22.5, -43.25;1,2,3,4,5",
    "Shops with latitude, longitude\nname,lat,lon\nRio,-22.5,-43.25",
    "name,lat,lon,lat_min,lat_max,lon_min,lon_max\nRio,-22.5,-43.25,1,2,3,4",
    "name,lat,lon,minutes,direction\nRio,-22.5,-43.25,12,N",
    "name,Latitude (DMS),Longitude (DMS),Latitude (DD),Longitude (DD)\nRio,1,2,-22.5,-43.25",
    "name,lat,lon\nRio,\u{feff}22.5°S,\u{200e}−４３.２５",
  ])
  func columnsAreKnownByTheirWords(text: String) throws { #expect(try feed(text).locations == Self.rio) }

  @Test(arguments: [
    "Name,Latitude,N/S,Longitude,E/W\nRio,22.5,S,43.25,W", "Name,Latitude,Longitude,NS,EW\nRio,22.5,43.25,s,West",
    "name,lat,,lon,\nRio,22.5,S,43.25,W", "name,a,lat,b,lon\nRio,S,22.5,W,43.25",
    "name,GPSLatitude,GPSLatitudeRef,GPSLongitude,GPSLongitudeRef\nRio,22.5,South,-43.25,West",
    "name,lat,lon,lon_dir,lat_dir\nRio,22.5,43.25,W,S", "name,lat,lon,Hemisphere\nRio,22.5,43.25,SW",
    "name,lat,lon,Lat Hemisphere,Long Hemisphere\nRio,22.5,43.25,S,W",
    "Name,Latitude (°S),Longitude (°W)\nRio,22.5,43.25", "Name,Lat_S,Long_W\nRio,22.5,43.25",
    "Name,South Latitude,West Longitude\nRio,22.5,43.25", "Name,Lat (°N),Lon (°W)\nRio,-22.5,43.25°W",
    "Name,lat (+N/-S),lon (+W/-E)\nRio,-22.5,43.25", "Name,lat (N/S),lon (west is negative)\nRio,-22.5,-43.25",
    "Name,lat,Longitude (positive west)\nRio,-22.5,43.25", "Name,LatitudeSouth,LongitudeWest\nRio,22.5,43.25",
    "LatD,LatM,LatS,NS,LonD,LonM,LonS,EW,City\n22,30,0,S,43,15,0,W,Rio",
    "name,lat_deg,lat_min,lon_deg,lon_min\nRio,-22,30.0,-43,15",
    "name,Lat,Min,Sec,Lon,Min,Sec\nRio,-22,30,,-43,14,59.9999999999999",
    "name,Latitude,,,,Longitude,,,\nRio,22,30,0,S,43,15,0,W",
    "name,lat,Unnamed: 2,lon,Unnamed: 4\nRio,-22.0,30.0,-43.0,15.0",
    "name,Latitude,,Longitude,\n,deg S,min,deg W,min\nRio,22,30,43,15",
    "name,lat,lon\n,degrees_south,°W\nRio,22.5,43.25",
    "Name,Breite,Minuten,Länge,Minuten\nRio,-22,30,-43,15", "NAME,LATDEG,LATMIN,LONGDEG,LONGMIN\nRio,-22,30,-43,15",
    "name,lat,lon,x,LATDIR,LONDIR\nRio,22.5,43.25,,S,W", "name,lat,lon,NorS,EorW\nRio,22.5,43.25,S,W",
    "name,lat,lon,a,b,Lat Card,Lon Card\nRio,22.5,43.25,,,S,W", "name,SLAT,WLONG\nRio,22.5,43.25",
    "name,lat,lon,Hemisferio\nRio,22.5,-43.25,Sur", "name;coordinates;hemisphere\nRio;22.5, -43.25;Southern Hemisphere",
    "name,Südliche Breite,Westliche Länge\nRio,22.5,43.25", "name,Широта (ю.ш.),Долгота (з.д.)\nRio,22.5,43.25",
    "name,lat,lon (West-positive)\nRio,-22.5,43.25", "name;coordinates (E/N)\nRio;-43.25, -22.5",
    "name;coordinates (longitude first)\nRio;-43.25, -22.5", "name,Plus Code\nRio,589RGQ22+2222222",
    "name,latitudeE7,longitudeE7\nRio,-225000000,-432500000",
    "name,lat (rad),lon (rad)\nRio,-0.39269908169872414,-0.7548549014875475",
    "name,\"lon, lat\"\nRio,\"-43.25, -22.5\"", "name;Coordinates (lng, lat)\nRio;[-43.25, -22.5]",
    "name;lonlat\nRio;-43.25 -22.5", "name;Coordinates (x,y)\nRio;[-43.25,-22.5]", "name;lon/lat\nRio;22.5 S 43.25 W",
    "itemLabel,Shape (text)\nRio,Point(-43.25 -22.5)", "name,the_geom\nRio,SRID=4326;POINT Z (-43.25 -22.5 8)",
    "name,Location\nRio,\"(-22.5, -43.25)\"",
    "name;Geom\nRio;" + #""{""coordinates"": [-43.25, -22.5], ""type"": ""Point""}""#,
    "Title,Note,URL\nRio,,\"https://www.google.com/maps/search/-22.5,-43.25\"",
  ])
  func meaningIsObeyed(text: String) throws {
    let found = try #require(try feed(text).locations.first)
    #expect(found.name == "Rio" && found.coordinate.distance(to: Self.rio[0].coordinate).meters < 0.05)
  }

  @Test(
    arguments: [
      ("name,lat,lon (°W)\nA,1,-2", "either side"), ("name,lat,NS,lon,EW\nA,-1,N,2,E", "not in the hemisphere"),
      ("name,lat,N/S,lon,E/W\nA,1,,2,E", "hemisphere is missing"), ("nom,lat (°N),lon (°O)\nA,1,2", "east in German"),
      ("name,lat,lon,Datum\nA,1,2,ED50", "ED50"), ("name;geometry\nA;4.9,52.3", "either order"),
      ("Title,URL\nA,https://www.google.com/maps/place/A/data=!4m2", "neither coordinates"),
      ("name,lat,N/S,lon,E/O\nA,1,N,2,O", "east in German"),
      ("name,lat (NAD27),lon (NAD27)\nA,1,2", "NAD27"), ("name,lat_ddmm,lon_ddmm\nA,12.5,20.1", "DDMM"),
      ("name,lat (DMS),lon (DMS)\nA,52.2136,4.5306", "does not part"),
      ("name;coordinates\nA;[4.8, 52.3]", "either order"),
      ("name,start_lat,start_lng,end_lat,end_lng\nA,1,2,3,4", "'start_lat' and 'start_lng', or in 'end_lat'"),
      ("name,wkt\nA,SRID=28992;POINT(1 2)", "not in WGS 84"), ("Wat,Noord,Oost\nA,1,2", "'Wat', 'Noord', 'Oost'"),
      ("name,colatitude,longitude\nA,1,2", "'colatitude'"), (#"[{"name": "A", "north": 1}]"#, "'name', 'north'"),
    ] as [(String, String)])
  func doubtIsRefusedWithItsCause(text: String, cause: String) {
    #expect(failure { try feed(text) }?.description.contains(cause) == true)
  }

  @Test(arguments: [
    "lat,lon,lat_err_m,lon_err_m\n52,4,30,30", "lat,lon,x_m,y_m\n52,4,30,30", "id,lat,lon,note\n# Notes,,,\n#1,52,4,S",
    #"[{"kind": "S", "lat": 52, "lm": "W", "lon": 4}]"#,
  ])
  func otherColumnsChangeNothing(text: String) throws {
    #expect(try feed(text).locations.map(\.coordinate) == [Coordinate(52, 4)] && feed(text).problems == [])
  }

  @Test(arguments: ["lat=1,lon=3", "lat,,lon"], ["52,7,4,9", "a,b,c,d\n52,7,4,9"])
  func columnsThatTheUserLeavesOutAreNoMinutes(columns: String, text: String) throws {
    #expect(try feed(text, columns: columns).locations.map(\.coordinate) == [Coordinate(52, 4)])
  }

  @Test func totalRowIsNoPlace() throws {
    let feed = try feed("name,lat,lon\nTotal,1.5,2\nPadded\0\0,3,-4\nTotal,4.5,-2\n")
    #expect(feed.locations.map(\.name) == ["Total", "Padded"] && feed.problems.map(\.line) == [4])
  }

  @Test(
    arguments: [
      ("name,lat,lon", "Rio,-22.5,-43.25"), ("lon,lat,,name", "\u{feff}-43,25;-22,5;7;Rio;more\r\n"),
      ("name,lat,lon", "My list\nWat,Noord,Oost\nRio,-22.5,-43.25"), ("name=1,lat=3,lon=2", "Rio\t-43.25\t-22.5"),
      ("lat=noord,lon=Oost,name=Wat", "Wat,Noord,Oost\nRio,-22.5,-43.25"), ("name,lat,lon", "Rio,S 22.5,W 43.25"),
      ("lat=end_lat,lon=end_lng", "name,start_lat,start_lng,end_lat,end_lng\nRio,1,2,-22.5,-43.25"),
      ("lat=2,lon=3", "name,A (°S),B (°W)\nRio,22.5,43.25"), (",name,lat,lon", "[1],Rio,-22.5,-43.25"),
      ("name,position", "Rio;-22.5, -43.25"),
      ("name,lat,lon", "nombre,Latitud (S),Longitud (W)\nRio,22.5,43.25"),
      ("name,lat,lon", "a,b,c,d,Hemisphere\nRio,22.5,-43.25,,S"), ("name,Y,X", "id,X,Y,name\n7,-43.25,-22.5,Rio"),
    ] as [(String, String)])
  func userNamesTheColumns(columns: String, text: String) throws {
    #expect(try feed(text, columns: columns).locations == Self.rio && feed(text, columns: columns).problems == [])
  }

  @Test(
    arguments: [
      ("name,lat", "both lat and lon"), ("lat=A,height=B", "'height=B'"), ("lat=1,lat=2", "twice"),
      ("lat=North,lon=East", "starts with 'a', 'b'"), ("lat=1,lon=9", "does not have"),
    ] as [(String, String)])
  func wrongNamesAreRefused(columns: String, cause: String) {
    #expect(failure { try feed("a,b\n1,2", columns: columns) }?.description.contains(cause) == true)
  }
}
