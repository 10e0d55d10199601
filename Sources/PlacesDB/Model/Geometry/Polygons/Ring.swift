/// A closed line in the plane of longitude and latitude. The plane goes on past longitude 180, so the line has no jump.
struct Ring {
  /// Longer than this, an edge that ends either side of longitude 180 shows that its ring crosses there.
  private static let shortestJump = 270.0
  /// A ring around a pole may start a turn away, and double back over its own start.
  private static let maximumTurnCount = 3

  /// The last is the first again, but a turn away if the ring circles a pole.
  private(set) var vertices: [Vertex]
  /// What was made of its first edge that could go either way round the globe.
  private(set) var longEdge: LongEdge?

  /// As a user drew it: open or closed, and with or without jumps. `nil` if it has under three corners.
  init?(drawn: [Vertex]) throws {
    var corners: [Vertex] = []
    for vertex in drawn + drawn.prefix(1) where vertex != corners.last { corners.append(vertex) }
    guard corners.count > 3 else { return nil }
    let runs = zip(corners, corners.dropFirst()).map { $1.x - $0.x }
    let doubtful = runs.indices.filter { abs(runs[$0]) > 180 && !Self.spansMap($0, of: runs) }
    let isLevel = corners.allSatisfy { $0.y == corners[0].y }
    let jumps = isLevel || doubtful.contains { abs(runs[$0]) >= Self.shortestJump }
    vertices = try Self.joining(corners, acrossEdges: jumps ? doubtful : [])
    longEdge = doubtful.first.map { LongEdge(from: corners[$0].x, to: corners[$0 + 1].x, goesShortWay: jumps) }
  }

  /// Restores a ring from the positions that its `line` gave.
  init(stored line: [Coordinate]) throws {
    let corners = line.map { Vertex($0) }
    let jumps = corners.indices.dropLast().filter { abs(corners[$0 + 1].x - corners[$0].x) > 180 }
    vertices = try Self.joining(corners, acrossEdges: jumps)
    guard vertices.first == vertices.last else { throw PlacesError.damaged("a polygon is not closed") }
  }

  /// The ring's positions, with enough of them that each edge goes the short way round.
  var line: [Coordinate] {
    var line = [vertices[0].position]
    for (start, end) in zip(vertices, vertices.dropFirst()) {
      let stepCount = abs(end.x - start.x) < 179 ? 1 : Int(abs(end.x - start.x) / 90) + 1
      line += Vertex.positions(between: start, and: end, stepCount: stepCount)
      line.append(end.position)
    }
    return line
  }

  var circlesPole: Bool { vertices.first != vertices.last }

  /// Positive if it runs anticlockwise.
  var signedArea: Double {
    let origin = vertices[0]
    return sumOverEdges { ($0.x - origin.x) * ($1.y - origin.y) - ($1.x - origin.x) * ($0.y - origin.y) } / 2
  }

  /// For a ring that circles a pole: from -1 at the south pole to 1 at the north, and 0 if it halves the globe.
  var meanHeight: Double {
    let sum = sumOverEdges { ($1.x - $0.x) * (($0.y + $1.y) / 2).radians.sine }
    return sum / (vertices[vertices.count - 1].x - vertices[0].x)
  }

  /// Makes a ring that circles a pole go up to it and back, so that it encloses the cap.
  mutating func close(atLatitude pole: Double) {
    guard circlesPole else { return }
    let atPole = [vertices[vertices.count - 1], vertices[0]].map {
      Vertex(Coordinate(validLatitude: pole, longitude: $0.position.longitude), turn: $0.turn)
    }
    vertices += atPole + [vertices[0]]
  }

  mutating func orient(anticlockwise: Bool) {
    if (signedArea >= 0) != anticlockwise { vertices.reverse() }
  }

  /// The ring at each whole number of turns that puts some of it on the map. Positions on the map stay exact.
  var copiesOnMap: [[SIMD2<Double>]] {
    shiftsOntoMap.map { shift in vertices.map { SIMD2($0.x(shiftedBy: shift), $0.y) } }
  }

  /// The longitudes that each of the ring's copies reaches on the map.
  var spansOnMap: [ClosedRange<Double>] {
    shiftsOntoMap.map { longitudes(shiftedBy: $0).clamped(to: -180...180) }
  }

  private var shiftsOntoMap: ClosedRange<Int> {
    let span = longitudes(shiftedBy: 0)
    let least = ((-180 - span.upperBound) / 360).rounded(.up)
    let most = ((180 - span.lowerBound) / 360).rounded(.down)
    return Int(least)...Int(most)
  }

  private func longitudes(shiftedBy shift: Int) -> ClosedRange<Double> {
    let values = vertices.lazy.map { $0.x(shiftedBy: shift) }
    return (values.min() ?? 0)...(values.max() ?? 0)
  }

  private func sumOverEdges(_ term: (_ start: Vertex, _ end: Vertex) -> Double) -> Double {
    zip(vertices, vertices.dropFirst()).reduce(0) { $0 + term($1.0, $1.1) }
  }

  /// An edge from -180 to 180 is a real one if the ring goes on along the map's side, as a band or Antarctica does.
  private static func spansMap(_ edge: Int, of runs: [Double]) -> Bool {
    abs(runs[edge]) == 360 && [edge + 1, edge + runs.count - 1].contains { runs[$0 % runs.count] == 0 }
  }

  /// Moves what follows each of these edges by whole turns, so that the edge goes the short way.
  private static func joining(_ corners: [Vertex], acrossEdges edges: [Int]) throws -> [Vertex] {
    var joined = corners
    var rest = edges[...]
    var shift = 0
    for edge in corners.indices.dropLast() {
      if rest.first == edge {
        rest.removeFirst()
        shift -= Int(((corners[edge + 1].x - corners[edge].x) / 360).rounded())
      }
      joined[edge + 1].turn += shift
      guard abs(joined[edge + 1].turn) <= maximumTurnCount else { throw windsTooOften }
    }
    guard abs(shift) <= 1 else { throw windsTooOften }
    return joined
  }

  private static let windsTooOften = PlacesError(.invalidInput, "a ring winds around the globe more than once")
}

/// An edge of more than 180° of longitude, and which way round it was taken.
package struct LongEdge: Sendable {
  package let from: Double
  package let to: Double
  package let goesShortWay: Bool
}
