import Foundation
import PlacesDB
import PlacesInput

// The one line of GDAL or GPSBabel that turns each unread format into one that is read.

extension UnreadFormat {
  var instruction: String {
    switch self {
    case .projectedDocument, .projectedTable: "To convert it, with its system's EPSG number in place of CODE:"
    case .linkedKML: "To fetch and convert that file:"
    default: "To convert it:"
    }
  }

  /// `file` is what a message calls the input. Where that is no path, the line says `FILE`.
  func conversion(of file: String?) -> String {
    let path = file.flatMap { FileManager.default.fileExists(atPath: $0) ? Self.operand($0) : nil } ?? "FILE"
    let toWGS84 = ["-s_srs", "EPSG:CODE", "-t_srs", "EPSG:4326"]
    // GeoJSON's sequences take any number of layers, and GDAL writes them in WGS 84 of its own accord.
    let toSequence = ["ogr2ogr", "-f", "GeoJSONSeq", "converted.geojsonl"]
    let words: [String] =
      switch self {
      case .fit: ["gpsbabel", "-i", "garmin_fit", "-f", path, "-o", "gpx", "-F", "converted.gpx"]
      case .shapefile, .geoPackage, .esriJSON, .topoJSON, .otherSystem: toSequence + [path]
      case .zippedShapefile: toSequence + ["/vsizip/" + path]
      case .linkedKML(let target): toSequence + [Self.operand(forLink: target, in: path)]
      case .projectedDocument: toSequence + [path] + toWGS84
      case .projectedTable(let columns):
        ["ogr2ogr", "-f", "CSV", "-lco", "GEOMETRY=AS_WKT", "converted.csv", "CSV:" + path] + toWGS84
          + zip(columns.count == 2 ? ["X", "Y"] : ["GEOM"], columns).flatMap { ["-oo", "\($0)_POSSIBLE_NAMES=\($1)"] }
          + ["-oo", "KEEP_GEOM_COLUMNS=NO"]
      }
    return words.map(\.shellQuoted).joined(separator: " ")
  }

  /// A link is the file's own text, so it must not pass for an option or for one of GDAL's connection strings.
  private static func operand(forLink target: String, in path: String) -> String {
    guard URL(webAddress: target) == nil else { return target }
    return URL(fileURLWithPath: path).deletingLastPathComponent().appendingPathComponent(target).path
  }

  private static func operand(_ path: String) -> String { path.hasPrefix("-") ? "./" + path : path }
}
