/// What a small region has in common with a larger one, which does the measuring.
struct Overlap: Region {
  let part: any Region
  let whole: any Region

  var bounds: BoundingBox { part.bounds }
  /// An overlap is only searched, so its anchor may lie outside the whole.
  var anchor: Coordinate { part.anchor }

  func measure(_ point: Coordinate) -> Proximity? { part.measure(point) == nil ? nil : whole.measure(point) }
  func mayTouch(_ box: GridBox) -> Bool { part.mayTouch(box) && whole.mayTouch(box) }
  func depth(at point: Coordinate) -> Double { min(part.depth(at: point), whole.depth(at: point)) }
}
