import Foundation
import PlacesDB

/// The right answers, by looking at every article. It shares no geometry and no ranking with the library.
package struct BruteForce: Sendable {
  package struct Tile {
    package let best: ArticleRecord
    package var count = 0
  }

  private struct Neighbour {
    let meters: Double
    let index: Int
  }

  private static let earthRadius = 6_371_010.0

  /// Best first.
  package let records: [ArticleRecord]
  private let latitudes: [Double]

  package init(_ unordered: [ArticleRecord]) {
    let keys = unordered.map { (-Self.score($0), -($0.languages ?? 0), -($0.length ?? 0), $0.pageID ?? .max) }
    records = unordered.indices.sorted { left, right in
      let (first, second) = (unordered[left], unordered[right])
      guard keys[left] == keys[right] else { return keys[left] < keys[right] }
      guard first.title == second.title else { return first.title.utf8.lexicographicallyPrecedes(second.title.utf8) }
      return (first.coordinate.latitude, first.coordinate.longitude) < (
        second.coordinate.latitude, second.coordinate.longitude
      )
    }.map { unordered[$0] }
    latitudes = records.map(\.coordinate.latitude)
  }

  package static func score(_ record: ArticleRecord) -> Double {
    func saturated(_ x: Double, _ k: Double, _ a: Double) -> Double { pow(x, a) / (pow(x, a) + pow(k, a)) }
    let links = record.links.map(Double.init) ?? Double(1 + (record.languages ?? 0)) * Double(record.length ?? 0) / 1000
    return 10 * saturated(links, 30, 0.7) + 3 * saturated(record.popularity ?? 0, 8e-6, 0.8)
  }

  package static func meters(_ a: Coordinate, _ b: Coordinate) -> Double {
    let radian = Double.pi / 180
    let north = sin((b.latitude - a.latitude) * radian / 2)
    // Longitudes 180 and -180 are one place, which rounding must not tell apart.
    let east = sin(((b.longitude == 180 ? -180 : b.longitude) - a.longitude) * radian / 2)
    let haversine = north * north + cos(a.latitude * radian) * cos(b.latitude * radian) * east * east
    return 2 * earthRadius * asin(min(1, haversine.squareRoot()))
  }

  /// The distance to the nearest of a line's great-circle arcs, by the cross-track formula.
  package static func meters(_ point: Coordinate, toLine line: [Coordinate]) -> Double {
    var least = meters(point, line[0])
    for (start, end) in zip(line, line.dropFirst()) {
      let toStart = meters(start, point)
      let arc = meters(start, end)
      guard toStart - arc < least else { continue }
      let turn = (start.bearing(to: point) - start.bearing(to: end)) * .pi / 180
      let along = atan2(sin(toStart / earthRadius) * cos(turn), cos(toStart / earthRadius)) * earthRadius
      let across = abs(asin(sin(toStart / earthRadius) * sin(turn))) * earthRadius
      least = min(least, along > 0 && along < arc ? across : min(toStart, meters(end, point)))
    }
    return least
  }

  package func filtered(_ passes: (ArticleRecord) -> Bool) -> BruteForce { BruteForce(records.filter(passes)) }

  package func top(_ limit: Int, within radius: Double, of center: Coordinate) -> [ArticleRecord] {
    let rise = Self.rise(radius)
    return first(limit, between: center.latitude - rise, and: center.latitude + rise) {
      Self.meters(center, $0) <= radius
    }
  }

  package func top(_ limit: Int, in box: BoundingBox) -> [ArticleRecord] {
    first(limit, between: box.south, and: box.north) { point in
      (abs(point.longitude) == 180 ? [180, -180] : [point.longitude]).contains {
        box.west <= box.east ? box.west <= $0 && $0 <= box.east : box.west <= $0 || $0 <= box.east
      }
    }
  }

  package func top(_ limit: Int, within radius: Double, ofLines lines: [[Coordinate]]) -> [ArticleRecord] {
    let reach = radius + (lines.joined().map { Self.meters(lines[0][0], $0) }.max() ?? 0) * 2
    return first(limit, between: -90, and: 90) { point in
      abs(point.latitude - lines[0][0].latitude) <= Self.rise(reach) && Self.meters(lines[0][0], point) <= reach
        && lines.contains { Self.meters(point, toLine: $0) <= radius }
    }
  }

  /// Each polygon is its outer ring and its holes, in a plane of longitude and latitude that goes on past 180.
  package func top(_ limit: Int, inside polygons: [[[SIMD2<Double>]]]) -> [ArticleRecord] {
    let latitudes = polygons.joined().joined().map(\.y)
    return first(limit, between: latitudes.min() ?? 0, and: latitudes.max() ?? 0) { Self.isInside($0, polygons) }
  }

  package static func isInside(_ point: Coordinate, _ polygons: [[[SIMD2<Double>]]]) -> Bool {
    func encloses(_ ring: [SIMD2<Double>], x: Double) -> Bool {
      let y = point.latitude
      let crossings = zip(ring, ring.dropFirst() + ring.prefix(1)).count { a, b in
        (a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x)
      }
      return crossings % 2 == 1
    }
    return [0, 360, -360].contains { turn in
      polygons.contains { rings in
        encloses(rings[0], x: point.longitude + turn)
          && !rings.dropFirst().contains { encloses($0, x: point.longitude + turn) }
      }
    }
  }

  package func nearest(_ limit: Int, to center: Coordinate, within radius: Double = .infinity) -> [ArticleRecord] {
    var best = [Neighbour]()
    var reach = radius
    var rise = Self.rise(reach)
    for index in latitudes.indices where abs(latitudes[index] - center.latitude) <= rise {
      let meters = Self.meters(center, records[index].coordinate)
      guard meters <= reach else { continue }
      best.insert(Neighbour(meters: meters, index: index), at: best.firstIndex { $0.meters > meters } ?? best.count)
      if best.count > limit { best.removeLast() }
      if best.count == limit, let last = best.last {
        reach = last.meters
        rise = Self.rise(last.meters)
      }
    }
    return best.map { records[$0.index] }
  }

  /// The best article of a Web Mercator tile and the number in it, for each tile whose best is in the viewport.
  package func pins(in viewport: BoundingBox, zoom: Int) -> [Tile] {
    let side = Double(1 << zoom)
    let margin = 360 / side + (max(viewport.north, -viewport.south) > 85 - 360 / side ? 5 : 0)
    var order = [SIMD2<Double>]()
    var cells = [SIMD2<Double>: Tile]()
    for record in first(
      .max, between: viewport.south - margin, and: viewport.north + margin,
      where: {
        abs(($0.longitude - viewport.center.longitude).remainder(dividingBy: 360)) <= viewport.width / 2 + margin
      })
    {
      let latitude = record.coordinate.latitude
      let longitude = record.coordinate.longitude
      let shares = SIMD2(longitude / 360, asinh(tan(latitude * .pi / 180)) / 2 / .pi) + 0.5
      let tile = (shares * side).rounded(.down).clamped(lowerBound: .zero, upperBound: SIMD2(repeating: side - 1))
      if cells[tile] == nil { order.append(tile) }
      cells[tile, default: Tile(best: record)].count += 1
    }
    return order.compactMap { cells[$0] }.filter { viewport.contains($0.best.coordinate) }
  }

  private static func rise(_ meters: Double) -> Double { meters / 111_000 + 1e-6 }

  private func first(_ limit: Int, between south: Double, and north: Double, where isInside: (Coordinate) -> Bool)
    -> [ArticleRecord]
  {
    var found: [ArticleRecord] = []
    let middle = (south + north) / 2
    let half = (north - south) / 2 + 1e-9
    for index in latitudes.indices where abs(latitudes[index] - middle) <= half {
      guard (south...north).contains(latitudes[index]), isInside(records[index].coordinate) else { continue }
      found.append(records[index])
      if found.count == limit { break }
    }
    return found
  }
}
