import PlacesDB

/// SplitMix64: the same numbers for a seed on every platform.
package struct SeededRandom: RandomNumberGenerator, Sendable {
  private var state: UInt64

  package init(seed: Int) { state = UInt64(truncatingIfNeeded: seed) }

  package mutating func next() -> UInt64 {
    state &+= 0x9e37_79b9_7f4a_7c15
    let once = (state ^ state >> 30) &* 0xbf58_476d_1ce4_e5b9
    let twice = (once ^ once >> 27) &* 0x94d0_49bb_1331_11eb
    return twice ^ twice >> 31
  }

  package mutating func number(_ range: ClosedRange<Double> = 0...1) -> Double {
    range.lowerBound + (range.upperBound - range.lowerBound) * Double(next() >> 11) * 0x1p-53
  }

  package mutating func integer(below limit: Int) -> Int { Int(next() % UInt64(limit)) }

  package mutating func chance(_ probability: Double) -> Bool { number() < probability }

  package mutating func pick<Element>(_ elements: [Element]) -> Element { elements[integer(below: elements.count)] }

  /// A point up to this far from the centre, in any direction, more often near than far.
  package mutating func point(near center: Coordinate, within meters: Double) -> Coordinate {
    center.moved(by: number() * meters, towards: number(0...360))
  }
}

extension Coordinate {
  /// For literals that are known to be in range.
  package init(_ latitude: Double, _ longitude: Double) { self.init(validLatitude: latitude, longitude: longitude) }

  /// The point at this distance and bearing, to seven decimals.
  package func moved(by meters: Double, towards bearing: Double) -> Coordinate {
    let arc = meters / Earth.radius
    let start = latitude.radians
    let heading = bearing.radians
    let end = (start.sine * arc.cosine + start.cosine * arc.sine * heading.cosine).arcsine
    let turn = Double.angle(
      y: heading.sine * arc.sine, x: start.cosine * arc.cosine - start.sine * arc.sine * heading.cosine)
    return Coordinate(
      end.degrees.rounded(decimals: 7), (longitude + turn.degrees).remainder(dividingBy: 360).rounded(decimals: 7))
  }
}
