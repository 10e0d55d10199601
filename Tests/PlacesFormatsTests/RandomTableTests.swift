import PlacesDB
import PlacesInput
import PlacesTestSupport
import Testing

/// Known positions under random headers, column orders, decoys and missing cells are read rightly or refused.
struct RandomTableTests {
  private struct Column {
    let heading: String
    let cells: [String]
  }

  private static let pairs = [
    ("lat", "lon"), ("Latitude", "Longitude"), ("stop_lat", "stop_lon"), ("decimalLatitude", "decimalLongitude"),
    ("Breitengrad", "Längengrad"), ("Y", "X"), ("POINT_Y", "POINT_X"), ("y_wgs84", "x_wgs84"), ("Breite", "Länge"),
    ("X (latitude)", "Y (longitude)"), ("施設緯度", "施設経度"), ("GIS_LAT", "GIS_LONG"), ("Noord", "Oost"),
  ]
  private static let missingMarks = ["", "N/A", "s.d.", "NULL", "-", "?", "unknown"]

  @Test(arguments: [false, true]) func eachFileIsReadRightlyOrRefused(asJSON: Bool) throws {
    var random = SeededRandom(seed: 22)
    var readCount = 0
    let count = rounds(1500, soak: 50_000)
    for _ in 0..<count {
      let center = Coordinate(random.number(-70...70), random.number(-179...179))
      let truth = (0...random.integer(below: random.pick([4, 4, 20, 130]))).map { _ in
        random.chance(0.15) ? nil : random.point(near: center, within: 50_000)
      }
      guard truth.contains(where: { $0 != nil }) else { continue }
      let (own, isHint) = Self.positionColumns(for: truth, using: &random)
      var columns = own + Self.decoys(rowCount: truth.count, besideHint: isHint, using: &random)
      columns = columns.enumerated().filter { index, column in
        !columns[..<index].contains { $0.heading.lowercased() == column.heading.lowercased() }
      }.map(\.element).shuffled(using: &random)
      columns.append(Column(heading: "name", cells: truth.indices.map { "P\($0)" }))
      let text = asJSON ? Self.json(columns, using: &random) : Self.table(columns, using: &random)
      guard let feed = try? Feed(text: text) else { continue }
      readCount += 1
      let expected = truth.enumerated().compactMap { index, point in
        point.map { Location(name: "P\(index)", coordinate: $0) }
      }
      #expect(feed.locations == expected && feed.problems.count == truth.count - expected.count, "\(text)")
    }
    // Refusing everything would pass the rest.
    #expect(readCount > count * 2 / 3)
  }

  /// Also whether the header is no more than a hint, which a decoy of the same kind could not be told from.
  private static func positionColumns(for truth: [Coordinate?], using random: inout SeededRandom) -> ([Column], Bool) {
    let mark = random.pick(missingMarks)
    func column(_ heading: String, missing: String? = nil, _ cell: (Double, Double) -> String) -> Column {
      Column(heading: heading, cells: truth.map { $0.map { cell($0.latitude, $0.longitude) } ?? missing ?? mark })
    }
    switch random.integer(below: 10) {
    case 0: return ([column(random.pick(["WKT", "the_geom", "geometry"])) { "POINT (\($1) \($0))" }], false)
    case 1: return ([column(random.pick(["coordinates", "Location", "geo_point_2d"])) { "\($0), \($1)" }], false)
    case 2: return ([column("lon, lat") { "\($1), \($0)" }], false)
    case 3:
      let isLatitudeFirst = random.chance(0.5)
      return ([column("xy") { isLatitudeFirst ? "\($0),\($1)" : "\($1),\($0)" }], true)
    case 4:
      let columns = [
        column("lat") { latitude, _ in "\(abs(latitude))" }, column("lon") { "\(abs($1))" },
        column("N/S", missing: "") { latitude, _ in latitude < 0 ? "S" : "N" },
        column("E/W", missing: "") { $1 < 0 ? "W" : "E" },
      ]
      return (columns, false)
    default:
      let (north, east) = random.pick(pairs)
      let missing = random.chance(0.2) ? "0" : nil
      let columns = [
        column(north, missing: missing) { latitude, _ in "\(latitude)" }, column(east, missing: missing) { "\($1)" },
      ]
      return (columns, ["Y", "POINT_Y", "Breite", "Noord"].contains(north))
    }
  }

  private static func decoys(rowCount: Int, besideHint: Bool, using random: inout SeededRandom) -> [Column] {
    func numbers(_ headings: [String], _ range: ClosedRange<Double>) -> [Column] {
      headings.map {
        Column(heading: $0, cells: (0..<rowCount).map { _ in "\(random.number(range).rounded(decimals: 2))" })
      }
    }
    func words(_ heading: String, _ choices: [String]) -> [Column] {
      [Column(heading: heading, cells: (0..<rowCount).map { _ in random.pick(choices) })]
    }
    let all = [
      numbers(["Länge (m)", "Breite (m)"], 1...60), numbers(["x_l93", "y_l93"], 600_000...7_000_000),
      numbers(["Easting", "Northing"], 100_000...900_000), numbers(["lat_error", "lon_error"], 0...30),
      numbers(["price", "height"], 0...80), numbers(["position"], 1...50), words("Datum", ["2025-03-01", "1.3.2025"]),
      words("direction", ["N", "S", "E", "W"]), words("paid", ["Y", "X", ""]), words("crs", ["ABW", "ZFD"]),
      words("Description (EN)", ["View"]) + words("Description (FR)", ["Vue"]), words("Location", ["Hall", "Roof"]),
      words("url", ["https://example.org/a,b"]), words("type", ["Point", "museum"]),
      besideHint ? [] : numbers(["x", "y"], 1...60), besideHint ? [] : numbers(["Länge", "Breite"], 1...60),
    ]
    return all.filter { _ in random.chance(0.25) }.flatMap { $0 }
  }

  private static func table(_ columns: [Column], using random: inout SeededRandom) -> String {
    let delimiter = random.pick([",", ";", "\t", "|"])
    let hasDecimalCommas = delimiter == ";" && random.chance(0.5)
    let rows = [columns.map(\.heading)] + columns[0].cells.indices.map { row in columns.map { $0.cells[row] } }
    let lines = rows.map { cells in
      cells.map { hasDecimalCommas && Double($0) != nil ? $0.replacing(".", with: ",") : $0 }
        .map { $0.contains(delimiter) ? "\"\($0)\"" : $0 }.joined(separator: delimiter)
    }
    return ((random.chance(0.2) ? ["Locations, spring", ""] : []) + lines).joined(
      separator: random.pick(["\n", "\r\n"]))
  }

  private static func json(_ columns: [Column], using random: inout SeededRandom) -> String {
    let objects = columns[0].cells.indices.map { row in
      let members = columns.filter { !$0.cells[row].isEmpty }.map { column in
        "\"\(column.heading)\": " + (Double(column.cells[row]) == nil ? "\"\(column.cells[row])\"" : column.cells[row])
      }
      return "{" + members.joined(separator: ", ") + "}"
    }
    let list = "[" + objects.joined(separator: ",\n") + "]"
    return random.pick([list, objects.joined(separator: "\n"), #"{"total": 2, "data": {"items": \#(list)}}"#])
  }

  @Test func lastRowIsNotTakenForTheHeaderOfAnEmptyTable() {
    let text =
      "url;paid;Noord;Oost;direction;name\nhttps://example.org/a,b;;0;0;W;P0\nhttps://example.org/a,b;Y;-26.9;178.5;W;P1"
    #expect(throws: PlacesError.self) { try Feed(text: text) }
  }

  @Test func titleIsNotTakenForTheHeader() throws {
    let feed = try Feed(text: "Locations, spring\n\ngeometry,name\nPOINT (75 -56),P0")
    #expect(feed.locations == [Location(name: "P0", coordinate: Coordinate(-56, 75))] && feed.problems.isEmpty)
  }

  @Test(arguments: [#""https://example.org/a,b",165.6,31.5"#, #"165.6,"https://example.org/a,b",31.5"#])
  func tableWithLinksIsNoListOfNames(row: String) {
    #expect(throws: PlacesError.self) { try Feed(text: "Locations, spring\n\na,b,c\n\(row)") }
  }

  @Test(arguments: ["Depot,,west", "Bad,S,W", "Pole,south,west", "Bad,m,m"]) func aNamedRowIsNoLineOfUnits(row: String)
    throws
  {
    let feed = try Feed(text: "name,lat,lon\n\(row)\nEiffel,48.8584,2.2945")
    #expect(feed.locations.map(\.coordinate) == [Coordinate(48.8584, 2.2945)] && feed.problems.map(\.line) == [2])
  }

  @Test(arguments: [
    "Our shops, latitude, longitude\nname,lon,lat\nEiffel,2.2945,48.8584",
    "name,lat,lon\nA,1,2\nname,lon,lat\nLyon,4.8,45.7",
    "id,name,lat,lon\n1,A,1,2\n\nname,lat,lon,height\nLyon,45.7,4.8,170",
  ])
  func aSecondHeaderInAnotherOrderIsRefused(text: String) {
    #expect(failure { try Feed(text: text) }?.reason.contains("second header") == true)
  }

  @Test func aTitledTableMayBeEmpty() throws {
    #expect(try Feed(text: "My places,,\nname,lat,lon\n").locations == [])
  }
}
