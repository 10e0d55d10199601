import PlacesDB

/// How a kind of point looks in map apps, each of which has names of its own.
struct PinStyle: Sendable {
  /// Organic Maps takes a bookmark's colour from the name of its KML style.
  let id: String
  /// As `rrggbb`.
  let color: String
  let organicMapsIcon: String
  let osmAndIcon: String
  let garminSymbol: String

  static let origin = PinStyle("origin", "000000", "None", "special_flag_stroke", "Flag")
  static let routeColor = "b93c12"

  private static let plain = PinStyle("gray", "6f757c", "None", "special_marker", "Waypoint")
  private static let byKind: [ArticleKind: PinStyle] = [
    .museum: PinStyle("purple", "a8368f", "Museum", "tourism_museum", "Museum"),
    .worship: PinStyle("deeppurple", "7549c9", "Sights", "amenity_place_of_worship", "Church"),
    .castle: PinStyle("red", "c0392b", "Sights", "historic_castle", "Scenic Area"),
    .monument: PinStyle("brown", "a9640a", "Sights", "monument", "Scenic Area"),
    .building: PinStyle("deeporange", "cc5416", "Building", "building", "Building"),
    .venue: PinStyle("pink", "cf2e66", "Theatre", "amenity_theatre", "Live Theater"),
    .park: PinStyle("green", "2d8636", "Park", "park", "Park"),
    .nature: PinStyle("teal", "0b8078", "Mountain", "natural_peak", "Summit"),
    .street: PinStyle("lime", "7f7414", "Viewpoint", "special_star", "Crossing"),
    .landmark: PinStyle("landmark", "946200", "Sights", "tourism_attraction", "Scenic Area"),
    .settlement: PinStyle("blue", "36506e", "Building", "place_town", "City (Medium)"),
    .region: PinStyle("bluegray", "56607a", "Information", "administrative", "Civil"),
    .transport: PinStyle("lightblue", "1c6fc2", "Transport", "railway_station", "Ground Transportation"),
    .school: PinStyle("cyan", "4d5fb8", "Building", "amenity_school", "School"),
    .organization: PinStyle("orange", "5f7482", "Building", "office", "Building"),
    .event: PinStyle("yellow", "86604f", "Information", "special_information", "Information"),
    .person: PinStyle("person", "856a8c", "Information", "special_information", "Information"),
  ]

  static let all = ArticleKind.allCases.map(of).distinct(by: \.id) + [origin]

  static func of(_ kind: ArticleKind?) -> PinStyle { kind.flatMap { byKind[$0] } ?? plain }

  private init(_ name: String, _ color: String, _ organicMapsIcon: String, _ osmAndIcon: String, _ symbol: String) {
    id = "placemark-" + name
    self.color = color
    self.organicMapsIcon = organicMapsIcon
    self.osmAndIcon = osmAndIcon
    garminSymbol = symbol
  }
}
