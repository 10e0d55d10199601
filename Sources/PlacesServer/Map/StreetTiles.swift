import Foundation
import PlacesDB
import PlacesExport
import PlacesStreets

/// The streets that the user supplies: a file of tiles, or the address of a server of raster tiles.
package struct StreetTiles: Sendable {
  private static let maximumWebZoom = 19
  /// Enlarged any further, a picture would be one more coarse coast through a city.
  private static let enlargedZoomCount = 3
  private static let openStreetMap = "OpenStreetMap"

  let archive: (any TileArchive)?
  /// The tile server, as a content security policy names it.
  let origin: String?
  private let template: String?
  private let attribution: String
  private let zooms: ClosedRange<Int>

  /// `source` is a path, or an address with `{z}`, `{x}` and `{y}`. The attribution is text.
  package init(_ source: String, attribution: String?) throws {
    guard source.contains("://") else {
      self.init(try openTileArchive(path: source), attribution: attribution)
      return
    }
    // Only what Leaflet can fill in, and only a host that can stand in a header.
    let shape = /(https?):\/\/(\{s\}\.)?([A-Za-z0-9.-]+(?::[0-9]+)?)\/(?:[^\s{}]|\{(?:[zxyr]|-y)\})*/
    guard let match = source.wholeMatch(of: shape), ["{z}", "{x}", "y}"].allSatisfy(source.contains) else {
      throw PlacesError(.invalidInput, "'\(source)' is not a tile address, such as https://example.org/{z}/{x}/{y}.png")
        .suggesting(source.contains(".pmtiles") ? .cutStreets : nil)
    }
    guard !source.contains(/\}\.(pbf|mvt)\b/) else {
      throw PlacesError(.invalidInput, "vector tiles are drawn only from a PMTiles or MBTiles file")
    }
    let origin = "\(match.1)://\(match.2 == nil ? "" : "*.")\(match.3)"
    self.init(template: source, origin: origin, attribution: attribution ?? "Tiles: \(match.3)")
  }

  /// OpenStreetMap's credit is added to any attribution that lacks it.
  package init(_ archive: any TileArchive, attribution: String?) {
    let tileSet = archive.tileSet
    var credits = [attribution ?? tileSet.attribution].compactMap { $0 }.filter { !$0.isEmpty }
    if tileSet.isFromOpenStreetMap, !credits.joined().contains(Self.openStreetMap) {
      credits.append("© " + Self.openStreetMap)
    }
    self.archive = archive
    origin = nil
    template = nil
    zooms = tileSet.zooms
    self.attribution =
      credits.isEmpty
      ? "Tiles: \(URL(fileURLWithPath: archive.name).lastPathComponent)" : credits.joined(separator: " ")
  }

  private init(template: String, origin: String, attribution: String) {
    archive = nil
    self.origin = origin
    self.template = template
    self.attribution = attribution
    zooms = 0...Self.maximumWebZoom
  }

  var json: JSON {
    JSON([
      "is_vector": JSON(isVector), "template": JSON(template), "attribution": JSON(attribution),
      "min_zoom": JSON(zooms.lowerBound), "max_zoom": JSON(zooms.upperBound), "enlarged_zoom": JSON(enlargedZoom),
    ])
  }

  /// The stored zooms that the map draws from, if it goes no farther out than this zoom.
  func zooms(drawnFrom mapZoom: Int) -> ClosedRange<Int> {
    let first = isVector ? max(mapZoom, BaseMap.maximumZoom + 1) : mapZoom
    return storedZoom(forMapZoom: first)...zooms.upperBound
  }

  /// Whether the page has streets to show there. A tile server is taken to have the world.
  func covers(_ tile: MapTile) throws -> Bool {
    guard let archive else { return true }
    guard (zooms.lowerBound...enlargedZoom).contains(tile.zoom) else { return false }
    return try archive.bytes(of: tile.ancestor(atZoom: storedZoom(forMapZoom: tile.zoom))) != nil
  }

  private var isVector: Bool { archive?.tileSet.format == .vector }

  private var enlargedZoom: Int { isVector ? MapTile.zooms.upperBound : zooms.upperBound + Self.enlargedZoomCount }

  /// A vector tile is made to be drawn 512 pixels wide, which is twice a tile of the map.
  private func storedZoom(forMapZoom zoom: Int) -> Int {
    max(zooms.lowerBound, min(isVector ? zoom - 1 : zoom, zooms.upperBound))
  }
}
