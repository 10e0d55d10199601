import Foundation
import PlacesDB
import PlacesExport
import PlacesIngest

/// Raster tiles that the user supplies: an MBTiles file, or the address of a tile server.
package struct StreetTiles: Sendable {
  private static let maximumWebZoom = 19
  /// Enlarged any further, a tile would be one more coarse coast through a city.
  private static let enlargedZoomCount = 3
  private static let ownTemplate = "map/streets?z={z}&x={x}&y={y}"

  let file: MBTiles?
  /// The tile server, as a content security policy names it.
  let origin: String?
  private let template: String
  private let attribution: String

  /// `source` is a path, or an address with `{z}`, `{x}` and `{y}`. The attribution is text.
  package init(_ source: String, attribution: String?) throws {
    guard source.contains("://") else {
      let file = try MBTiles(path: source)
      self.file = file
      origin = nil
      template = Self.ownTemplate
      let own = file.attribution.flatMap(visibleText(ofHTML:))
      self.attribution = attribution ?? own ?? "Tiles: \(URL(fileURLWithPath: source).lastPathComponent)"
      return
    }
    // Only what Leaflet can fill in, and only a host that can stand in a header.
    let shape = /(https?):\/\/(\{s\}\.)?([A-Za-z0-9.-]+(?::[0-9]+)?)\/(?:[^\s{}]|\{(?:[zxyr]|-y)\})*/
    guard let match = source.wholeMatch(of: shape), ["{z}", "{x}", "y}"].allSatisfy(source.contains) else {
      throw PlacesError(.invalidInput, "'\(source)' is not a tile address, such as https://example.org/{z}/{x}/{y}.png")
    }
    file = nil
    origin = "\(match.1)://\(match.2 == nil ? "" : "*.")\(match.3)"
    template = source
    self.attribution = attribution ?? "Tiles: \(match.3)"
  }

  var json: JSON {
    JSON([
      "template": JSON(template), "attribution": JSON(attribution), "min_zoom": JSON(zooms.lowerBound),
      "max_zoom": JSON(zooms.upperBound), "enlarged_zoom": JSON(zooms.upperBound + Self.enlargedZoomCount),
    ])
  }

  /// Whether the page has streets to show there. A tile server is taken to have the world.
  func covers(_ tile: MapTile) throws -> Bool {
    guard let file else { return true }
    let excess = max(0, tile.zoom - zooms.upperBound)
    let stored = try MapTile(zoom: tile.zoom - excess, column: tile.column >> excess, row: tile.row >> excess)
    return try excess <= Self.enlargedZoomCount && file.image(of: stored) != nil
  }

  private var zooms: ClosedRange<Int> { file?.zooms ?? 0...Self.maximumWebZoom }
}
