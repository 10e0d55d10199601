/// A piece of the globe that was fetched at one time: the part that all of its shapes have in common.
package struct Patch: Sendable {
  package enum State: String, Sendable {
    /// Every article in it is stored.
    case complete
    /// The wiki could not list all of it, and asking again would not help.
    case incomplete
    /// A pack left some of its articles out.
    case thinned
  }

  /// What was proved comes first, and the area that was asked for last. Any holes lie between them. Never empty.
  package var shapes: [Area]
  package var state: State
  package var fetchedAt: Timestamp
  var rowID = 0

  package init(shapes: [Area], state: State, fetchedAt: Timestamp) {
    self.shapes = shapes
    self.state = state
    self.fetchedAt = fetchedAt
  }

  package func contains(_ point: Coordinate) -> Bool { shapes.allSatisfy { $0.contains(point) } }

  /// Whether all of the area is in the patch. The answer may be no wrongly, but never yes.
  package func encloses(_ area: Area) -> Bool { shapes.allSatisfy { $0.encloses(area) } }

  /// The patch without an area, or `nil` if nothing is left of it.
  func subtracting(_ area: Area) -> Patch? {
    guard !shapes.contains(where: area.encloses) else { return nil }
    let outside = Area(area.shape.outside)
    guard !isInHole(area), !shapes.contains(where: outside.encloses) else { return self }
    var rest = self
    rest.shapes = [shapes[0], outside] + (shapes.count == 1 ? shapes : Array(shapes.dropFirst()))
    return rest
  }

  /// The patch without those of its holes that lie in an area.
  func filling(holesIn area: Area) -> Patch {
    var filled = self
    filled.shapes.removeAll { $0.shape.excludedShape.map(area.shape.encloses) == true }
    if filled.shapes.count == 2, filled.shapes[0] == filled.shapes[1] { filled.shapes.removeLast() }
    return filled
  }

  private func isInHole(_ area: Area) -> Bool {
    shapes.contains { $0.shape.excludedShape?.encloses(area.shape) == true }
  }

  /// Whether some point is in both. A thin sliver may be missed.
  package func overlaps(_ area: Area) -> Bool {
    guard !isInHole(area) else { return false }
    if shapes.count == 1, let own = shapes[0].circle, let other = area.circle {
      return own.depth(at: other.center) >= -other.radius
    }
    if contains(area.shape.anchor) { return true }
    let regions = (shapes + [area]).map(\.shape)
    var parts = regions[0].bounds.pieces.map(Subregion.init)[...]
    while let part = parts.popFirst(), parts.startIndex < GapFinder.maximumPartCount {
      guard regions.allSatisfy({ $0.relation(to: part) != .outside }) else { continue }
      if regions.allSatisfy({ $0.depth(at: part.center) >= 0 }) { return true }
      // Shapes that only touch would otherwise be followed along their whole common edge.
      if part.reach > max(0.5, min(50, regions[0].bounds.reach / 2000)) {
        parts += part.halves(along: (shapes + [area]).compactMap(\.box))
      }
    }
    return false
  }
}
