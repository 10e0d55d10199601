/// A region as the index sees it: it tells from a box of the grid alone whether what lies there is inside.
///
/// The grid rounds positions, so a point very near the edge straddles it, and only its record can tell.
struct GridRegion {
  let region: any Region
  let window: GridWindow
  /// The region, if it is a circle that is nearly flat.
  let disc: FlatDisc?

  /// Inlined, the cast costs nothing where the region is known to be a circle.
  @inline(__always)
  init(_ region: some Region) {
    self.region = region
    window = GridWindow(region.bounds)
    disc = (region as? Circle).flatMap(FlatDisc.init)
  }

  @inline(__always)
  func relation(to box: GridBox) -> Subregion.Relation {
    disc?.relation(to: box) ?? measuredRelation(to: box)
  }

  /// The same for a box that is a point. It straddles only within a centimetre or two of the edge.
  @inline(__always)
  func relation(toPoint point: GridBox) -> Subregion.Relation {
    guard let disc else { return measuredRelation(to: point) }
    let square = disc.square(toPoint: point)
    return square <= disc.core ? .inside : square > disc.edge ? .outside : measuredRelation(to: point)
  }

  private func measuredRelation(to box: GridBox) -> Subregion.Relation {
    guard region.mayTouch(box) else { return .outside }
    func degrees(_ units: Int32, plus steps: Double, within limit: Double) -> Double {
      max(-limit, min(GridBox.degrees(units) + steps * GridBox.step, limit))
    }
    let unrounded = BoundingBox(
      validWest: degrees(box.west, plus: -1, within: 180), south: degrees(box.south, plus: -1, within: 90),
      east: degrees(box.east, plus: 1, within: 180), north: degrees(box.north, plus: 1, within: 90))
    let relation = region.relation(to: Subregion(unrounded))
    // A point at longitude 180 is also at -180, which a box does not show.
    let isOnSeam = unrounded.west == -180 || unrounded.east == 180
    return relation == .outside && isOnSeam ? .straddling : relation
  }
}
