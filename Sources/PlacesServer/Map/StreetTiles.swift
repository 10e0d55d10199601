import Foundation
import PlacesDB
import PlacesFormats
import PlacesIngest

/// Raster tiles that the user supplies: an MBTiles file, or the address of a tile server.
package struct StreetTiles: Sendable {
  private static let greatestWebZoom = 19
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
      "template": JSON(template), "attribution": JSON(attribution), "least_zoom": JSON(file?.zooms.lowerBound ?? 0),
      "greatest_zoom": JSON(file?.zooms.upperBound ?? Self.greatestWebZoom),
    ])
  }
}
