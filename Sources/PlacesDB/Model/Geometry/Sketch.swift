/// Two areas of few points, between which one of many points lies.
package struct Sketch {
  /// A shape that lies wholly in the area. `nil` if the area is too narrow for one.
  package let inner: Area?
  /// A shape that holds all of the area.
  package let outer: Area

  /// A corridor's two sides share their route.
  var pointCount: Int { outer.pointCount + (inner?.boundary == nil ? 0 : inner?.pointCount ?? 0) }
}

extension Corridor {
  package var sketch: Sketch? {
    let tolerance = max(radius / 20, route.length.meters / 5000)
    let lines = route.segments.map { Self.simplified($0[...], chord: Vector.chord(meters: tolerance)) }
    guard let rough = try? Route(segments: lines) else { return nil }
    // An arc may stray farther than its ends do: never twice as far, and under a hundredth more if it is short.
    let margin = tolerance * (route.tree.longestArc + tolerance < 1_000_000 ? 1.05 : 2)
    return Sketch(
      inner: radius > margin ? Area(Corridor(route: rough, radius: radius - margin)) : nil,
      outer: Area(Corridor(route: rough, radius: radius + margin)))
  }

  /// Some of the line's points, its ends among them, whose arcs pass within `chord` of all the others.
  private static func simplified(_ line: ArraySlice<Coordinate>, chord: Double) -> [Coordinate] {
    guard line.count > 2, let first = line.first, let last = line.last else { return Array(line) }
    let start = Vector(first)
    let end = Vector(last)
    let isShort = (end - start).length < 1
    let isClose = line.lazy.map(Vector.init).allSatisfy { ($0 - $0.nearest(onArcFrom: start, to: end)).length <= chord }
    guard !isShort || !isClose else { return [first, last] }
    let middle = line.startIndex + line.count / 2
    return simplified(line[...middle], chord: chord) + simplified(line[middle...], chord: chord).dropFirst()
  }
}
