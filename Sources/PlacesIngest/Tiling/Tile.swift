import PlacesDB

/// A box that one probe covers if the answer is not cut short. Dense tiles take more probes.
struct Tile {
  /// Half the diagonal stays just under the maximum radius.
  static let side = Listing.maximumRadius * 1.4

  let box: BoundingBox
  let center: Coordinate

  /// Rows of equal tiles over the area's bounds, less those that miss the area.
  static func covering(_ area: Area) -> [Tile] {
    let region = area.shape
    let circle = area.enclosingCircle
    guard circle.radius > Listing.maximumRadius - ProbePlanner.probeExcess else {
      return [Tile(box: region.bounds, center: circle.center)]
    }
    return region.bounds.pieces.flatMap { bounds in
      cuts(from: bounds.south, to: bounds.north, scale: 1).flatMap { latitudes in
        let south = latitudes.lowerBound
        let north = latitudes.upperBound
        let row = BoundingBox(validWest: bounds.west, south: south, east: bounds.east, north: north)
        return cuts(from: bounds.west, to: bounds.east, scale: row.widestCosine).compactMap { longitudes in
          let part = Subregion(
            BoundingBox(validWest: longitudes.lowerBound, south: south, east: longitudes.upperBound, north: north))
          return region.relation(to: part) == .outside ? nil : Tile(box: part.box, center: part.center)
        }
      }
    }
  }

  /// Roughly how much of the tile's part of the area the patches cover, for the progress bar.
  func share(of area: Area, under patches: [Patch]) -> Double {
    let points = box.grid(perSide: 8).filter(area.contains)
    return Double(points.count { point in patches.contains { $0.contains(point) } }) / Double(points.count + 1)
  }

  private static func cuts(from start: Double, to end: Double, scale: Double) -> [ClosedRange<Double>] {
    let count = max(1, Int(((end - start) * scale * Earth.metersPerDegree / side).rounded(.up)))
    let edges = (0..<count).map { start + (end - start) * Double($0) / Double(count) } + [end]
    return zip(edges, edges.dropFirst()).map { $0...$1 }
  }
}

extension BoundingBox {
  /// Points spread evenly over the box, to estimate shares of it by.
  func grid(perSide count: Int) -> [Coordinate] {
    let steps = (0..<count).map { (Double($0) + 0.5) / Double(count) }
    return steps.flatMap { up in
      steps.map { across in
        Coordinate(
          validLatitude: south + (north - south) * up, longitude: (west + width * across).remainder(dividingBy: 360))
      }
    }
  }
}

extension Coordinate {
  /// To a millimetre, so that it is short in a request.
  var rounded: Coordinate {
    Coordinate(validLatitude: latitude.rounded(decimals: 8), longitude: longitude.rounded(decimals: 8))
  }
}
