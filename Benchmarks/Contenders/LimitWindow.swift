import Foundation
import PlacesDB

/// A circle as ``Limit`` tests it, against boxes in the index's units of 10⁻⁷ degrees.
struct LimitWindow {
  private static let earthRadius = 6_371_010.0
  private static let radiansPerDegree = Double.pi / 180
  private static let radiansPerUnit = Double.pi / 180e7

  let radius: Double
  private let latitude: Double
  private let longitude: Double
  private let cosine: Double
  private let maximumHaversine: Double
  private let south: Int32
  private let north: Int32
  private let west: Int32
  private let east: Int32
  /// One if the box lies across longitude 180.
  private let wraps: UInt8

  init(_ center: Coordinate, radius: Double) {
    self.radius = radius
    latitude = center.latitude * Self.radiansPerDegree
    longitude = center.longitude * Self.radiansPerDegree
    cosine = cos(latitude)
    // A unit more, for the rounding of positions.
    let angle = min(radius / Self.earthRadius + 2 * Self.radiansPerUnit, .pi)
    maximumHaversine = sin(angle / 2) * sin(angle / 2)
    let hasPole = abs(latitude) + angle >= .pi / 2
    let run = hasPole ? 0 : asin(sin(angle) / cosine)
    let westward = hasPole ? -.pi : longitude - run < -.pi ? longitude - run + 2 * .pi : longitude - run
    let eastward = hasPole ? .pi : longitude + run > .pi ? longitude + run - 2 * .pi : longitude + run
    south = Int32(max(latitude - angle, -2) / Self.radiansPerUnit)
    north = Int32(min(latitude + angle, 2) / Self.radiansPerUnit)
    west = Int32(westward / Self.radiansPerUnit) - 1
    east = Int32(eastward / Self.radiansPerUnit) + 1
    wraps = westward > eastward ? 1 : 0
  }

  var longerSide: Int { max(Int(north) - Int(south), Int(east) - Int(west) + Int(wraps) * 3_600_000_000) }

  /// One or zero, without a branch.
  @inline(__always)
  func overlaps(south: Int32, north: Int32, west: Int32, east: Int32) -> UInt8 {
    let startsBefore: UInt8 = west <= self.east ? 1 : 0
    let endsAfter: UInt8 = east >= self.west ? 1 : 0
    let rises: UInt8 = (south <= self.north ? 1 : 0) & (north >= self.south ? 1 : 0)
    return rises & (startsBefore & endsAfter | wraps & (startsBefore | endsAfter))
  }

  @inline(__always)
  func mayTouch(south: Int32, north: Int32, west: Int32, east: Int32) -> Bool {
    let lower = Double(south) * Self.radiansPerUnit
    let upper = Double(north) * Self.radiansPerUnit
    let left = Double(west) * Self.radiansPerUnit
    let right = Double(east) * Self.radiansPerUnit
    let direct = max(left - longitude, longitude - right, 0)
    let up = Self.leastSine(max(lower - latitude, latitude - upper, 0) / 2)
    let across = Self.leastSine(min(direct, max(2 * .pi - (right - left) - direct, 0)) / 2)
    return up * up + cosine * Self.leastSine(.pi / 2 - max(upper, -lower)) * across * across <= maximumHaversine
  }

  @inline(__always)
  func meters(toLatitude degreesNorth: Double, longitude degreesEast: Double) -> Double {
    let there = degreesNorth * Self.radiansPerDegree
    let run = abs(degreesEast * Self.radiansPerDegree - longitude)
    let sines = Self.sines(SIMD4((there - latitude) / 2, min(run, 2 * .pi - run) / 2, .pi / 2 - abs(there), 0))
    let haversine = sines[0] * sines[0] + cosine * sines[2] * sines[1] * sines[1]
    return 2 * Self.earthRadius * asin(min(1, haversine.squareRoot()))
  }

  /// Taylor's series, as exact as the C library up to a right angle.
  @inline(__always)
  private static func sines(_ angles: SIMD4<Double>) -> SIMD4<Double> {
    let squares = angles * angles
    var sum = SIMD4<Double>(repeating: 1)
    for term in 0..<10 {
      let power = Double(21 - 2 * term)
      sum = 1 - squares * (1 / (power * (power - 1))) * sum
    }
    return angles * sum
  }

  @inline(__always)
  private static func leastSine(_ angle: Double) -> Double {
    let square = angle * angle
    return angle * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040))))
  }
}
