/// Finds the nearest point of a route without visiting most of it.
///
/// Each node holds a stretch of the route in a capsule: a straight line in space, and how far the stretch strays
/// from it. A capsule hugs its stretch however many points draw it, so dense tracks cost little more than sparse ones.
final class RouteTree: Sendable {
  /// The nearest point found so far, on the arc that starts at point `index`.
  struct Contact {
    var chord: Double
    var index: Int?
    var foot = Vector(x: 0, y: 0, z: 0)
  }

  private struct Capsule {
    let start: Vector
    let span: Vector
    let inverseSquaredSpan: Double
    var stray = 0.0
    let points: Range<Int>
    /// The first child follows its parent directly.
    var secondChild: Int?

    func squaredDistance(to point: Vector) -> Double {
      let offset = point - start
      return (offset - span * min(max(offset.dot(span) * inverseSquaredSpan, 0), 1)).squaredLength
    }

    func leastChord(to point: Vector) -> Double { squaredDistance(to: point).squareRoot() - stray }
  }

  private static let pointsPerLeaf = 4
  /// Points this close (6 µm) are equally near, and the earlier wins: a way there and back counts on the way there.
  private static let tie = 1e-12

  let length: Double
  let longestArc: Double
  private let points: [Vector]
  /// Where each point's arc ends: at the next point, or at itself when it is the last of its segment.
  private let ends: [Int]
  private let travelled: [Double]
  private let capsules: [Capsule]

  init(_ segments: [[Coordinate]]) {
    var points = [Vector]()
    var ends = [Int]()
    var travelled = [Double]()
    var length = 0.0
    var longestArc = 0.0
    for segment in segments {
      for (offset, coordinate) in segment.enumerated() {
        let point = Vector(coordinate)
        if offset > 0, let previous = points.last {
          let arc = Vector.meters(chord: (point - previous).length)
          length += arc
          longestArc = max(longestArc, arc)
        }
        ends.append(points.count + (offset + 1 < segment.count ? 1 : 0))
        points.append(point)
        travelled.append(length)
      }
    }
    var capsules: [Capsule] = []
    Self.enclose(points.indices, of: points, ends: ends, into: &capsules)
    self.points = points
    self.ends = ends
    self.travelled = travelled
    self.capsules = capsules
    self.length = length
    self.longestArc = longestArc
  }

  private static func enclose(_ range: Range<Int>, of points: [Vector], ends: [Int], into capsules: inout [Capsule]) {
    let start = points[range.lowerBound]
    let last = ends[range.upperBound - 1]
    let span = points[last] - start
    var capsule = Capsule(
      start: start, span: span, inverseSquaredSpan: 1 / max(span.squaredLength, 1e-300), points: range)
    var farthest = 0.0
    var longest = 0.0
    for index in range {
      farthest = max(farthest, capsule.squaredDistance(to: points[index]))
      longest = max(longest, (points[ends[index]] - points[index]).squaredLength)
    }
    // An arc rises above its chord by at most a quarter of the chord's square.
    capsule.stray = farthest.squareRoot() + longest / 4 + tie
    let position = capsules.count
    capsules.append(capsule)
    guard range.count > pointsPerLeaf else { return }
    let middle = range.lowerBound + range.count / 2
    enclose(range.lowerBound..<middle, of: points, ends: ends, into: &capsules)
    capsules[position].secondChild = capsules.count
    enclose(middle..<range.upperBound, of: points, ends: ends, into: &capsules)
  }

  /// How far the point is from the route and how far along the route that is, if it is within `meters`.
  func proximity(of coordinate: Coordinate, within meters: Double) -> Proximity? {
    var contact = Contact(chord: Vector.chord(meters: meters))
    approach(Vector(coordinate), in: 0, contact: &contact)
    guard let index = contact.index else { return nil }
    let along = travelled[index] + Vector.meters(chord: (contact.foot - points[index]).length)
    return Proximity(
      distance: Distance(validMeters: Vector.meters(chord: contact.chord)), distanceAlong: Distance(validMeters: along))
  }

  /// Whether the route may come within `chord` of the point. It errs towards yes, by a twentieth at most.
  func mayReach(_ point: Vector, chord: Double, in node: Int = 0) -> Bool {
    guard capsules[node].leastChord(to: point) <= chord else { return false }
    guard capsules[node].stray * 40 > chord, let second = capsules[node].secondChild else { return true }
    return mayReach(point, chord: chord, in: node + 1) || mayReach(point, chord: chord, in: second)
  }

  private func approach(_ point: Vector, in node: Int, contact: inout Contact) {
    guard let second = capsules[node].secondChild else {
      for index in capsules[node].points {
        let foot = point.nearest(onArcFrom: points[index], to: points[ends[index]])
        let chord = (point - foot).length
        let allowance = index < contact.index ?? .max ? Self.tie : -Self.tie
        if chord <= contact.chord + allowance { contact = Contact(chord: chord, index: index, foot: foot) }
      }
      return
    }
    var near = node + 1
    var far = second
    var nearChord = capsules[near].leastChord(to: point)
    var farChord = capsules[far].leastChord(to: point)
    if farChord < nearChord {
      swap(&near, &far)
      swap(&nearChord, &farChord)
    }
    if nearChord <= contact.chord + Self.tie { approach(point, in: near, contact: &contact) }
    if farChord <= contact.chord + Self.tie { approach(point, in: far, contact: &contact) }
  }
}
