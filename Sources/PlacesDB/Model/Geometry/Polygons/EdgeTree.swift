/// Tells what is inside polygons without visiting most of their edges.
///
/// A point is inside if the rings wind around it, counted by their crossings of a ray to the east. Each node holds some
/// rings, or a run of one ring's edges. How a run beside the point crosses the ray follows from its two ends, so only
/// the nodes around the point are opened, and a detailed outline costs little more than a coarse one.
///
/// An edge that another runs back along is a seam, as between two boroughs. Any other is a border.
final class EdgeTree: Sendable {
  /// Nodes are in the order of a walk, so a node's first child follows it.
  struct Node {
    enum Role { case rings, outerRing, hole, run }

    var role: Role
    var extent: Extent
    /// The latitudes of a run's ends. Whole rings end where they start.
    var startY = 0.0
    var endY = 0.0
    var hasBorder = false
    /// Empty unless it is a leaf. An edge has the index of its first point.
    var edges = 0..<0
    /// The first node that is not below this one.
    var next = 0
  }

  private let points: [SIMD2<Double>]
  private let isBorder: [Bool]
  private let nodes: [Node]

  init(_ rings: [Ring]) {
    let builder = EdgeTreeBuilder(rings)
    points = builder.points
    isBorder = builder.isBorder
    nodes = builder.nodes
  }

  /// `nil` if the rings enclose nothing.
  var borderPoint: SIMD2<Double>? {
    points.indices.first { isBorder[$0] && abs(points[$0].x) <= 180 }.map { points[$0] }
  }

  func contains(_ point: SIMD2<Double>) -> Bool { winding(around: point, below: 0) != 0 }

  func hasBorder(in part: Extent.Part, of box: Extent) -> Bool { hasEdge(in: part, of: box, below: 0, seams: false) }

  /// Whether rings that stay clear of the box hold all of it, as where one polygon's edge runs through another.
  func holdsDespiteBorders(_ box: Extent) -> Bool {
    var leastWinding = 0
    var index = 0
    while index < nodes.count {
      let node = nodes[index]
      if node.role == .rings {
        index = node.extent.reaches(.whole, of: box) ? index + 1 : node.next
        continue
      }
      if hasEdge(in: .interior, of: box, below: index, seams: true) {
        leastWinding -= node.role == .hole ? 1 : 0
      } else {
        leastWinding += winding(around: box.middle, below: index) ?? -1
      }
      index = node.next
    }
    return leastWinding > 0
  }

  private func edge(_ index: Int) -> Edge { Edge(start: points[index], end: points[index + 1]) }

  /// `nil` for a point on a border.
  private func winding(around point: SIMD2<Double>, below root: Int) -> Int? {
    var winding = 0
    var index = root
    while index < nodes[root].next {
      let node = nodes[index]
      guard node.extent.contains(point) else {
        if point.x < node.extent.low.x { winding += (node.endY > point.y ? 1 : 0) - (node.startY > point.y ? 1 : 0) }
        index = node.next
        continue
      }
      for number in node.edges {
        if isBorder[number], edge(number).contains(point) { return nil }
        winding += edge(number).crossing(eastOf: point)
      }
      index += 1
    }
    return winding
  }

  private func hasEdge(in part: Extent.Part, of box: Extent, below root: Int, seams: Bool) -> Bool {
    var index = root
    while index < nodes[root].next {
      let node = nodes[index]
      guard seams || node.hasBorder, node.extent.reaches(part, of: box) else {
        index = node.next
        continue
      }
      if node.extent.isClearInside(box) { return true }
      if node.edges.contains(where: { (seams || isBorder[$0]) && edge($0).reaches(part, of: box) }) { return true }
      index += 1
    }
    return false
  }
}
