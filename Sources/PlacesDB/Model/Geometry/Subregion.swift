/// A box that does not cross longitude 180, with the circle around it.
package struct Subregion: Sendable {
  package enum Relation { case outside, straddling, inside }

  package let box: BoundingBox
  package let center: Coordinate
  package let reach: Double

  package init(_ box: BoundingBox) {
    self.box = box
    center = box.center
    reach = box.reach
  }

  /// Cuts along the first edge of `boxes` that runs through the part, or else across its longer side.
  package func halves(along boxes: [BoundingBox] = []) -> [Subregion] {
    for other in boxes {
      if let edge = [other.west, other.east].first(where: { box.west < $0 && $0 < box.east }) {
        return halves(atLongitude: edge)
      }
      if let edge = [other.south, other.north].first(where: { box.south < $0 && $0 < box.north }) {
        return halves(atLatitude: edge)
      }
    }
    return box.width * box.widestCosine > box.north - box.south
      ? halves(atLongitude: (box.west + box.east) / 2) : halves(atLatitude: center.latitude)
  }

  private func halves(atLongitude cut: Double) -> [Subregion] {
    [
      Subregion(BoundingBox(validWest: box.west, south: box.south, east: cut, north: box.north)),
      Subregion(BoundingBox(validWest: cut, south: box.south, east: box.east, north: box.north)),
    ]
  }

  private func halves(atLatitude cut: Double) -> [Subregion] {
    [
      Subregion(BoundingBox(validWest: box.west, south: box.south, east: box.east, north: cut)),
      Subregion(BoundingBox(validWest: box.west, south: cut, east: box.east, north: box.north)),
    ]
  }
}
