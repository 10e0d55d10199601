import PlacesDB
import PlacesExport
import PlacesStreets

/// What a site draws under its pins: the streets, the base map, and the shade over ground that it lacks.
struct SiteLayers {
  static let maximumTileCount = 20_000
  private static let maximumBaseTileCount = 400
  private static let maximumMaskCount = 64
  private static let finestMaskZoom = 15
  /// The narrowest screen, in pixels.
  private static let screenPixels = 320.0
  private static let closestMinimumZoom = 12

  /// At this zoom a phone shows all of the site, and the map goes no farther out.
  let minimumZoom: Int
  private let areas: [Area]
  /// Holds all that the site shows.
  private let whole: Circle

  init(areas: [Area], alsoShowing positions: [Coordinate]) {
    let circles = areas.map(\.enclosingCircle) + positions.map { Circle(center: $0, radius: 0) }
    let center = circles[0].center
    let radius = circles.map { center.meters(to: $0.center) + $0.radius }.max() ?? 0
    let metersAround = 2 * Earth.halfCircumference * center.latitude.radians.cosine
    let zoom = (Self.screenPixels / 256 * metersAround / max(2 * radius, 1)).binaryLogarithm
    self.areas = areas
    whole = Circle(center: center, radius: min(radius, Earth.halfCircumference))
    minimumZoom = Int(max(1, min(zoom, Double(Self.closestMinimumZoom))))
  }

  var extent: JSON.Members {
    [
      "lat": JSON(whole.center.latitude), "lon": JSON(whole.center.longitude), "radius_m": JSON(whole.radius.rounded()),
      "min_zoom": JSON(minimumZoom),
    ]
  }

  /// Returns each tile's file, by `zoom/column/row`.
  func addStreets(_ cut: StreetCut, to files: inout SiteFiles, report: (Double) -> Void) throws -> JSON {
    var paths: [TileEntry.Extent: String] = [:]
    try cut.read(report: report) { extent, bytes in paths[extent] = try files.add(tileOrPicture: Array(bytes)) }
    var members: JSON.Members = [:]
    for entry in cut.entries {
      for tile in entry.ids.compactMap(MapTile.init(id:)) { members.add(tile.key, JSON(paths[entry.extent])) }
    }
    return JSON(members)
  }

  /// Adds the tiles that a wide screen shows around the site, down to the zoom at which they would be too many.
  func addBaseMap(to files: inout SiteFiles) throws -> (paths: JSON, lastZoom: Int) {
    var members: JSON.Members = [:]
    var count = 0
    for zoom in stride(from: minimumZoom, through: BaseMap.maximumZoom, by: 1) {
      let margin = 4 * 2 * Earth.halfCircumference * whole.center.latitude.radians.cosine / Double(1 << zoom)
      let surroundings = Circle(center: whole.center, radius: min(whole.radius + margin, Earth.halfCircumference))
      let selection = try TileSelection(touching: [Area(surroundings)], zooms: zoom...zoom)
      count += selection.count
      guard count <= Self.maximumBaseTileCount else { return (JSON(members), zoom - 1) }
      for tile in selection.tiles { members.add(tile.key, JSON(try files.add(tile.baseMapPaths))) }
    }
    return (JSON(members), BaseMap.maximumZoom)
  }

  /// The ground that the site has, as the masks of a few dozen tiles of one zoom.
  func masks(of patches: [Patch]) throws -> JSON {
    var selection = try TileSelection(touching: areas, zooms: 0...0)
    for zoom in 1...Self.finestMaskZoom {
      let finer = try TileSelection(touching: areas, zooms: zoom...zoom)
      guard finer.count <= Self.maximumMaskCount else { break }
      selection = finer
    }
    var masks: JSON.Members = [:]
    for tile in selection.tiles {
      masks.add(tile.key, JSON(try CoverageMask(of: tile, patches: patches).runs.map { JSON($0) }))
    }
    return JSON(["zoom": JSON(selection.zooms.lowerBound), "side": JSON(CoverageMask.side), "masks": JSON(masks)])
  }
}

extension MapTile {
  fileprivate var key: String { "\(zoom)/\(column)/\(row)" }
}
