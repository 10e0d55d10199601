/// Finds the nearest point of a route without visiting most of it.
///
/// Each node holds a part of the route in a capsule. The upper nodes group whole segments by where they lie, since a
/// file may list them in any order. Below those, each segment is halved in travel order. A capsule hugs such a stretch
/// however many points draw it, so dense tracks cost little more than sparse ones.
final class RouteTree: Sendable {
  /// The nearest point found so far, on the arc that starts at point `index`.
  struct Contact {
    var chord: Double
    var index: Int?
    var foot = Vector(x: 0, y: 0, z: 0)
    /// How much work the search took.
    var visitedNodeCount = 0
  }

  /// A great-circle arc, every point of which is within the chord `error` of the route.
  struct RoughArc {
    let start: Vector
    let end: Vector
    let error: Double
  }

  private struct Node {
    let capsule: Capsule
    /// The points whose arcs make up the stretch. Empty for a group of segments.
    let points: Range<Int>
    /// The first child follows its parent directly.
    var secondChild: Int?

    var isStretch: Bool { !points.isEmpty }
  }

  private struct Builder {
    let points: [Vector]
    let ends: [Int]
    var nodes: [Node] = []

    func stretch(_ range: Range<Int>) -> Node {
      var capsule = Capsule(from: points[range.lowerBound], to: points[ends[range.upperBound - 1]])
      var farthest = 0.0
      var longest = 0.0
      for index in range {
        farthest = max(farthest, capsule.squaredDistanceFromAxis(to: points[index]))
        longest = max(longest, (points[ends[index]] - points[index]).squaredLength)
      }
      // An arc rises above its chord by at most a quarter of the chord's square.
      capsule.stray = farthest.squareRoot() + longest / 4 + tie
      return Node(capsule: capsule, points: range)
    }

    mutating func add(segments: [Node]) {
      guard segments.count > 1 else { return add(stretch: segments[0]) }
      let position = nodes.count
      nodes.append(Node(capsule: Capsule(around: segments.map(\.capsule)), points: 0..<0))
      var segments = segments
      let (first, last) = segments.map(\.capsule.center).distantPair
      let axis = last - first
      let middle =
        axis.length < tie
        ? segments.count / 2 : segments.partition { ($0.capsule.center - first).dot(axis) > axis.squaredLength / 2 }
      add(segments: Array(segments[..<middle]))
      nodes[position].secondChild = nodes.count
      add(segments: Array(segments[middle...]))
    }

    private mutating func add(stretch node: Node) {
      let position = nodes.count
      nodes.append(node)
      guard node.points.count > pointsPerLeaf else { return }
      let middle = node.points.lowerBound + node.points.count / 2
      add(stretch: stretch(node.points.lowerBound..<middle))
      nodes[position].secondChild = nodes.count
      add(stretch: stretch(middle..<node.points.upperBound))
    }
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
  /// The points of each segment.
  private let segments: [Range<Int>]
  private let nodes: [Node]

  /// Indexes one or more segments, none of which may be empty.
  init(_ segments: [[Coordinate]]) {
    var points = [Vector]()
    var ends = [Int]()
    var travelled = [Double]()
    var ranges = [Range<Int>]()
    var length = 0.0
    var longestArc = 0.0
    for segment in segments {
      ranges.append(points.count..<points.count + segment.count)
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
    var builder = Builder(points: points, ends: ends)
    builder.add(segments: ranges.map(builder.stretch))
    self.points = points
    self.ends = ends
    self.travelled = travelled
    self.segments = ranges
    self.nodes = builder.nodes
    self.length = length
    self.longestArc = longestArc
  }

  /// How far the point is from the route and how far along the route that is, if it is within `meters`.
  func proximity(of coordinate: Coordinate, within meters: Double) -> Proximity? {
    let contact = contact(with: coordinate, within: meters)
    guard let index = contact.index else { return nil }
    let along = travelled[index] + Vector.meters(chord: (contact.foot - points[index]).length)
    return Proximity(
      distance: Distance(validMeters: Vector.meters(chord: contact.chord)), distanceAlong: Distance(validMeters: along))
  }

  /// The route's nearest point. The contact has no index if that is farther than `meters`.
  func contact(with coordinate: Coordinate, within meters: Double) -> Contact {
    var contact = Contact(chord: Vector.chord(meters: meters))
    approach(Vector(coordinate), in: 0, contact: &contact)
    return contact
  }

  /// Whether the route may come within `chord` of the point. The answer errs towards yes.
  func mayReach(_ point: Vector, chord: Double, in node: Int = 0) -> Bool {
    guard nodes[node].capsule.leastChord(to: point) <= chord else { return false }
    let isFineEnough = nodes[node].isStretch && nodes[node].capsule.stray * 40 <= chord
    guard !isFineEnough, let second = nodes[node].secondChild else { return true }
    return mayReach(point, chord: chord, in: node + 1) || mayReach(point, chord: chord, in: second)
  }

  /// Whether one of the route's own points lies exactly there and passes the test, which is given its place.
  func hasPoint(at point: Vector, in node: Int = 0, where test: (_ segment: Int, _ offset: Int) -> Bool) -> Bool {
    guard nodes[node].capsule.leastChord(to: point) <= 0 else { return false }
    if let second = nodes[node].secondChild {
      return hasPoint(at: point, in: node + 1, where: test) || hasPoint(at: point, in: second, where: test)
    }
    return nodes[node].points.contains { index in
      guard (points[index] - point).length <= Self.tie else { return false }
      let segment = segments.partitionPoint { $0.upperBound <= index }
      return test(segment, index - segments[segment].lowerBound)
    }
  }

  /// Draws what lies within `chord` of the point with few arcs, whose errors are at most `tolerance`.
  func forEachRoughArc(
    near point: Vector, chord: Double, tolerance: Double, in node: Int = 0, _ body: (RoughArc) -> Void
  ) {
    let capsule = nodes[node].capsule
    guard capsule.leastChord(to: point) <= chord else { return }
    // A stretch runs unbroken from one end of its axis to the other, so it comes within `stray` of all the axis.
    let error = capsule.stray + capsule.span.squaredLength / 4
    if nodes[node].isStretch, error <= tolerance {
      body(RoughArc(start: capsule.start, end: capsule.end, error: error))
    } else if let second = nodes[node].secondChild {
      forEachRoughArc(near: point, chord: chord, tolerance: tolerance, in: node + 1, body)
      forEachRoughArc(near: point, chord: chord, tolerance: tolerance, in: second, body)
    } else {
      for index in nodes[node].points { body(RoughArc(start: points[index], end: points[ends[index]], error: 0)) }
    }
  }

  private func approach(_ point: Vector, in node: Int, contact: inout Contact) {
    contact.visitedNodeCount &+= 1
    guard let second = nodes[node].secondChild else {
      for index in nodes[node].points {
        let foot = point.nearest(onArcFrom: points[index], to: points[ends[index]])
        let chord = (point - foot).length
        let allowance = index < contact.index ?? .max ? Self.tie : -Self.tie
        if chord <= contact.chord + allowance { (contact.chord, contact.index, contact.foot) = (chord, index, foot) }
      }
      return
    }
    var near = node + 1
    var far = second
    var nearChord = nodes[near].capsule.leastChord(to: point)
    var farChord = nodes[far].capsule.leastChord(to: point)
    if farChord < nearChord {
      swap(&near, &far)
      swap(&nearChord, &farChord)
    }
    if nearChord <= contact.chord + Self.tie { approach(point, in: near, contact: &contact) }
    if farChord <= contact.chord + Self.tie { approach(point, in: far, contact: &contact) }
  }
}
