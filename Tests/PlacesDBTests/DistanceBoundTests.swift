import PlacesTestSupport
import Testing

@testable import PlacesDB

/// A bound that is too high loses articles, and one that is too low reads needless rows.
struct DistanceBoundTests {
  private static let places = [
    Synthetic.london, Coordinate(0, 0), Coordinate(90, 0), Coordinate(-90, 0), Coordinate(-16.8, 180),
    Coordinate(89.99, -180),
  ]

  @Test(arguments: places) func neverExceedsTheDistance(around place: Coordinate) {
    var random = SeededRandom(seed: 1)
    var excessCount = 0
    for _ in 0..<10_000 {
      let reach = 10.0.raised(to: random.number(-2...7.3))
      let center = random.point(near: place, within: reach)
      let point = random.point(near: place, within: reach)
      let spot = GridBox(BoundingBox(point))
      var box = spot
      box.formUnion(GridBox(BoundingBox(random.point(near: point, within: reach))))
      let bound = DistanceBound(from: center)
      let bounds = [bound.leastHaversine(toPoint: spot), bound.leastHaversine(to: spot), bound.leastHaversine(to: box)]
      excessCount += bounds.count { !($0 <= DistanceBound.haversine(meters: center.meters(to: point))) }
    }
    #expect(excessCount == 0)
  }

  @Test(arguments: places) func isWithinMetresOfAShortDistance(around place: Coordinate) {
    var random = SeededRandom(seed: 2)
    var looseCount = 0
    for _ in 0..<1000 {
      let center = place.moved(by: 1000, towards: random.number(0...360))
      let point = place.moved(by: 5000, towards: random.number(0...360))
      let least = DistanceBound(from: center).leastHaversine(toPoint: GridBox(BoundingBox(point)))
      if least < DistanceBound.haversine(meters: center.meters(to: point) - 15) { looseCount += 1 }
    }
    #expect(looseCount == 0)
  }
}
