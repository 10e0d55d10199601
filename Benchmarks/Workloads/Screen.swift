import PlacesDB
import PlacesTestSupport

// What a map asks as the user pans and zooms.

extension Suite {
  func measureScreen() throws {
    let database = main.database
    let truth = main.truth
    for zoom in [17, 14, 10, 7, 4, 1] {
      let boxes = try main.centers(settings.queryCount, seed: 60 + zoom).map { try Self.screen(at: $0, zoom: zoom + 1) }
      let workload = "viewport \(Self.widthText(zoom: zoom + 1))"
      let viewport = Contender("placesdb", count: boxes.count) {
        try database.top(Self.limit, in: boxes[$0])
      } isRight: {
        $1.articles.map(\.record) == truth.top(Self.limit, in: boxes[$0])
      }
      let times = try race(workload, [viewport, main.plainTop(count: settings.queryCount)])
      figures.append(Figure(workload, times[0], over: times[1], .atMost(2)))
    }

    for zoom in [14, 11, 8, 5] {
      let boxes = try main.centers(settings.queryCount / 10 + 1, seed: 80 + zoom).map {
        try Self.screen(at: $0, zoom: zoom)
      }
      let pinCount = boxes.map { truth.pins(in: $0, zoom: zoom).count }.reduce(0, +)
      let pins = main.pins(in: boxes, zoom: zoom, truth: truth)
      let times = try race("pins at zoom \(zoom)", [pins, main.plainTop(count: settings.queryCount)])
      let workload = "\(pinCount / boxes.count) pins, \(Self.widthText(zoom: zoom))"
      figures.append(Figure(workload, times[0], over: times[1], .atMost(30)))
    }
  }

  /// A screen of tiles, by default a phone's, or as much of the world as there is.
  static func screen(at center: Coordinate, zoom: Int, columns: Double = 6, rows: Double = 10) throws -> BoundingBox {
    let tile = 360 / Double(1 << zoom)
    guard tile * columns < 360 else { return .world }
    let rise = rows / 2 * tile * center.latitude.radians.cosine
    return try BoundingBox(
      west: (center.longitude - columns / 2 * tile).remainder(dividingBy: 360), south: max(center.latitude - rise, -90),
      east: (center.longitude + columns / 2 * tile).remainder(dividingBy: 360), north: min(center.latitude + rise, 90))
  }

  private static func widthText(zoom: Int) -> String {
    zoom < 3 ? "of the world" : "\((6 * 360 / Double(1 << zoom)).plainText(decimals: 3))° wide"
  }
}
