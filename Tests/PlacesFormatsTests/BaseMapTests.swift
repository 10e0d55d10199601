import Foundation
import PlacesDB
import PlacesExport
import PlacesInput
import PlacesParsing
import PlacesTestSupport
import Testing

struct BaseMapTests {
  private typealias Point = SIMD2<Double>

  /// By the even-odd rule, as a browser fills the path.
  private func isInside(_ point: Point, path: some StringProtocol) -> Bool {
    let rings = path.split { $0 == "M" || $0 == "Z" }.map { ring in
      ring.split(separator: " ").map { Point($0.split(separator: ",").map { Double($0) ?? .nan }) }
    }
    let edges = rings.flatMap { zip($0, $0.dropFirst() + $0.prefix(1)) }
    let crossingCount = edges.count { from, to in
      (from.y > point.y) != (to.y > point.y)
        && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
    }
    return crossingCount % 2 == 1
  }

  private func page(of positions: [Coordinate]) throws -> String {
    let articles = positions.enumerated().map { Article(title: "Place \($0)", coordinate: $1, links: 1000 - $0) }
    return try ReportFormat.html.render([
      Report(Answer(articles: articles.map { ArticleHit(article: $0) }, coverage: .unknown), to: PlacesQuery())
    ])
  }

  private func spots(in page: String) -> [Point] {
    page.matches(of: /class="halo" cx="(.+?)" cy="(.+?)"/).map { Point(Double($0.1) ?? .nan, Double($0.2) ?? .nan) }
  }

  @Test(arguments: [
    (Coordinate(48.86, 2.35), true), (Coordinate(55, 3), false), (Coordinate(42, 51), false),
    (Coordinate(67, 179.9), true),
    (Coordinate(67, -179.9), true), (Coordinate(-82, 30), true), (Coordinate(-25, 134), true),
    (Coordinate(0, -150), false),
  ])
  func tilesHaveLandWhereThereIsLand(position: Coordinate, isLand: Bool) throws {
    for zoom in [1, 4, 5, BaseMap.maximumZoom] {
      let world = try MapTile(zoom: zoom, column: 0, row: 0).point(of: position)
      let tile = try MapTile(zoom: zoom, column: Int(world.x), row: Int(world.y))
      let path = BaseMap.path(of: .land, in: tile.bounds, zoom: zoom) { tile.point(of: $0) * 2560 }
      #expect(isInside(tile.point(of: position) * 2560, path: path) == isLand, "zoom \(zoom)")
    }
  }

  @Test func nothingIsDrawnBeyondItsDetail() throws {
    for layer in BaseMap.Layer.allCases {
      #expect(
        BaseMap.path(of: layer, in: .world, zoom: BaseMap.maximumZoom + 1) { Point($0.longitude, $0.latitude) } == "")
    }
    let city = try page(of: [Coordinate(52.37, 4.89), Coordinate(52.3, 5)])
    #expect(!city.contains("class=\"land\"") && !city.contains(BaseMap.credit))
  }

  /// Each has a place on land and one at sea: by a coast, across longitude 180, opposite Spain, by a pole, and far apart.
  @Test(arguments: [
    [Coordinate(52.1, 5.1), Coordinate(53, 3)], [Coordinate(67, 178), Coordinate(62, -176)],
    [Coordinate(-38.2, 175.5), Coordinate(-33, 170)], [Coordinate(-88, 0), Coordinate(-65, -170)],
    [Coordinate(-25, 134), Coordinate(30, -40)],
  ])
  func anExportsPinsLieOnItsBaseMap(positions: [Coordinate]) throws {
    let page = try page(of: positions)
    let land = try #require(page.firstMatch(of: /class="land" d="([^"]*)"/)).1
    #expect(spots(in: page).map { isInside($0, path: land) } == [true, false] && page.contains(BaseMap.credit))
  }

  @Test func anExportsPinsStayPutAndOnlyTheBestOfACrowdIsNumbered() throws {
    let page = try page(of: [Coordinate(52, 5), Coordinate(52, 5), Coordinate(52.0001, 5), Coordinate(52.1, 5)])
    let spots = spots(in: page)
    #expect(spots[0] == spots[1] && abs(spots[2].y - spots[0].y) < 1)
    #expect(page.matches(of: /class="head".*?>(\d+)<\/text>/).map(\.1) == ["1", "4"])
  }

  @Test func itIsSmall() {
    #expect(
      (100_000...2_000_000).contains(fileSize(projectFolder.appending(path: "Sources/PlacesBaseMap/base-map.gz").path)))
  }
}
