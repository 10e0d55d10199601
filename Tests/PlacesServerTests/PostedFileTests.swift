import Foundation
import PlacesDB
import PlacesInput
import PlacesServer
import PlacesService
import PlacesTestSupport
import Testing

/// The limits on routes and polygons that clients send.
struct PostedFileTests {
  enum Form: CaseIterable {
    case gpx, tcx, kmlLine, kmlTrack, geoJSONLine, geoJSONFeatures, kmlPolygon, geoJSONPolygon

    var isPolygon: Bool { self == .kmlPolygon || self == .geoJSONPolygon }
    var targets: [String] { isPolygon ? ["/v1/within"] : ["/v1/along", "/map/route"] }

    /// The points lie on a circle around ``Served/home``.
    func file(pointCount: Int) -> String {
      func points(separator: String = "", _ text: (_ latitude: Double, _ longitude: Double) -> String) -> String {
        let angles = (0..<pointCount).map { 2 * Double.pi * Double($0) / Double(pointCount) }
        return angles.map { text(52.35 + 0.05 * sin($0), 4.83 + 0.05 * cos($0)) }.joined(separator: separator)
      }
      let tuples = "<coordinates>" + points(separator: " ") { "\($1),\($0)" } + "</coordinates>"
      let positions = "[" + points(separator: ",") { "[\($1), \($0), 10]" } + "]"
      switch self {
      case .gpx:
        return "<gpx><trk><trkseg>" + points { "<trkpt lat='\($0)' lon='\($1)'/>" } + "</trkseg></trk></gpx>"
      case .tcx:
        let track = points {
          "<Trackpoint><Position><LatitudeDegrees>\($0)</LatitudeDegrees>"
            + "<LongitudeDegrees>\($1)</LongitudeDegrees></Position></Trackpoint>"
        }
        return "<TrainingCenterDatabase>\(track)</TrainingCenterDatabase>"
      case .kmlLine: return "<kml><LineString>\(tuples)</LineString></kml>"
      case .kmlTrack: return "<kml><Track>" + points { "<coord>\($1) \($0) 0</coord>" } + "</Track></kml>"
      case .kmlPolygon: return "<kml><LinearRing>\(tuples)</LinearRing></kml>"
      case .geoJSONLine: return #"{"type": "LineString", "coordinates": \#(positions)}"#
      case .geoJSONFeatures:
        return #"{"features": [{"geometry": {"type": "MultiLineString", "coordinates": [\#(positions)]}}]}"#
      case .geoJSONPolygon: return #"{"type": "Polygon", "coordinates": [\#(positions)]}"#
      }
    }
  }

  @Test(arguments: Form.allCases) func onePointTooManyIsRefused(form: Form) throws {
    let served = try Served { $0.limits.pointCount = 100 }
    for target in form.targets {
      let within = try served.client.send("POST", target, body: form.file(pointCount: 100))
      #expect(!within.json.articles.elements.isEmpty, "\(within.text)")
      let beyond = try served.client.send("POST", target, body: form.file(pointCount: 101))
      #expect(beyond.status == 400 && beyond.json.error.code.string == "limitExceeded")
      #expect(beyond.json.error.message.string?.contains("over 100 points") == true)
    }
  }

  @Test(arguments: [
    ("lat,lon\n" + String(repeating: "52,4\n", count: 101), "over 100 points"),
    ("[" + String(repeating: "0,", count: 600) + "0]", "over 100 points"),
    ("LINESTRING (" + String(repeating: "4 52,", count: 100) + "4 52)", "over 100 points"),
    ("<gpx " + (0..<5000).map { "a\($0)='' " }.joined() + "/>", "over 1,000 attributes"),
  ])
  func whatIsNoRouteIsLimitedToo(file: String, cause: String) throws {
    let served = try Served { $0.limits.pointCount = 100 }
    let error = try served.client.send("POST", "/v1/along", body: file).json.error
    #expect(error.code.string == "limitExceeded" && error.message.string?.contains(cause) == true)
  }

  @Test(arguments: Form.allCases) func parsingStopsWithItsRequest(form: Form) throws {
    let bytes = Array(form.file(pointCount: 100).utf8)
    let request = Cancellation()
    _ = try request.run {
      request.request()
      #expect(throws: CancellationError.self) {
        try GeoDocument(bytes, name: "the file", options: form.isPolygon ? .polygons : ReadingOptions())
      }
    }
  }

  @Test func aFileWaitsForItsTurnAndOtherRequestsDoNot() throws {
    let served = try Served {
      $0.limits.postedFileCount = 1
      $0.limits.queryTime = .seconds(3600)
    }
    let lock = try served.lockFile()
    // With a language, a query needs the file whatever the cache holds.
    let first = try served.client.begin("POST", "/v1/along?lang=en", body: Form.gpx.file(pointCount: 10))
    // A file that is not valid is refused at once, until the first has the turn.
    let isKeptWaiting = try eventually {
      let second = try served.client.begin("POST", "/v1/along", body: "<")
      second.limitWaiting(toSeconds: 1)
      return (try? HTTPClient.Reply(readFrom: second)) == nil
    }
    #expect(try isKeptWaiting && served.client.get("/openapi.json").status == 200)
    try lock.execute("ROLLBACK")
    #expect(try HTTPClient.Reply(readFrom: first).status == 200)
    #expect(try served.client.send("POST", "/v1/along", body: "<").status == 400)
  }
}
