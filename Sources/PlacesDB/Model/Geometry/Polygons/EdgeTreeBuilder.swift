/// Lays rings out as an ``EdgeTree``.
struct EdgeTreeBuilder {
  private typealias Node = EdgeTree.Node

  private struct PlacedRing {
    let edges: Range<Int>
    let isHole: Bool
    /// Any one of the ring's points, which is enough to sort it among the other rings.
    let spot: SIMD2<Double>
  }

  private static let edgesPerLeaf = 8

  private(set) var points: [SIMD2<Double>] = []
  private(set) var isBorder: [Bool] = []
  private(set) var nodes: [EdgeTree.Node] = []

  init(_ rings: [Ring]) {
    var placed: [PlacedRing] = []
    for ring in rings {
      let isHole = ring.signedArea < 0
      for copy in ring.copiesOnMap {
        placed.append(PlacedRing(edges: points.count..<points.count + copy.count - 1, isHole: isHole, spot: copy[0]))
        points += copy
      }
    }
    findBorders(of: placed)
    if !placed.isEmpty { add(placed, sortingByLatitude: false) }
  }

  private func edge(_ index: Int) -> Edge { Edge(start: points[index], end: points[index + 1]) }

  private mutating func findBorders(of rings: [PlacedRing]) {
    isBorder = Array(repeating: false, count: points.count)
    var unpaired = [Edge: Int](minimumCapacity: points.count)
    for index in rings.lazy.flatMap(\.edges) where points[index] != points[index + 1] {
      if let partner = unpaired.removeValue(forKey: edge(index).reversed) {
        isBorder[partner] = false
      } else {
        unpaired[edge(index)] = index
        isBorder[index] = true
      }
    }
  }

  private mutating func add(_ rings: [PlacedRing], sortingByLatitude: Bool) {
    guard rings.count > 1 else { return add(rings[0].edges, as: rings[0].isHole ? .hole : .outerRing) }
    let sorted = rings.sorted { sortingByLatitude ? $0.spot.y < $1.spot.y : $0.spot.x < $1.spot.x }
    let parent = nodes.count
    nodes.append(Node(role: .rings, extent: Extent(low: sorted[0].spot, high: sorted[0].spot)))
    add(Array(sorted[..<(sorted.count / 2)]), sortingByLatitude: !sortingByLatitude)
    add(Array(sorted[(sorted.count / 2)...]), sortingByLatitude: !sortingByLatitude)
    sumUpChildren(of: parent)
  }

  private mutating func add(_ edges: Range<Int>, as role: Node.Role) {
    let start = points[edges.lowerBound]
    var node = Node(
      role: role, extent: Extent(low: start, high: start), startY: start.y, endY: points[edges.upperBound].y)
    let index = nodes.count
    guard edges.count > Self.edgesPerLeaf else {
      node.extent = edges.reduce(node.extent) { $0.union(edge($1).extent) }
      node.hasBorder = isBorder[edges].contains(true)
      node.edges = edges
      node.next = index + 1
      return nodes.append(node)
    }
    nodes.append(node)
    add(edges.prefix(edges.count / 2), as: .run)
    add(edges.dropFirst(edges.count / 2), as: .run)
    sumUpChildren(of: index)
  }

  private mutating func sumUpChildren(of parent: Int) {
    let first = nodes[parent + 1]
    let second = nodes[first.next]
    nodes[parent].extent = first.extent.union(second.extent)
    nodes[parent].hasBorder = first.hasBorder || second.hasBorder
    nodes[parent].next = nodes.count
  }
}
