import PlacesDB

// Naming the formats that are not read, so that a front end can say how to convert them.

extension PlacesError {
  static func unread(_ format: UnreadFormat) -> PlacesError {
    let name =
      switch format {
      case .fit: "a FIT file"
      case .shapefile: "a shapefile"
      case .zippedShapefile: "a shapefile in an archive"
      case .geoPackage: "a GeoPackage"
      case .esriJSON: "Esri's JSON, from ArcGIS"
      case .topoJSON: "TopoJSON"
      case .linkedKML: "only a link to another file (a NetworkLink)"
      case .otherSystem, .projectedDocument, .projectedTable: "in another system than WGS 84"
      }
    return PlacesError(.invalidInput, "it is \(name), which is not read").suggesting(.convert(format))
  }
}

extension UnreadFormat {
  /// The binary format that a file starts as, if any.
  init?(startOf bytes: some Collection<UInt8>) {
    func has(_ mark: some Sequence<UInt8>, at offset: Int) -> Bool { bytes.dropFirst(offset).starts(with: mark) }
    if has(".FIT".utf8, at: 8), bytes.first == 12 || bytes.first == 14 {
      self = .fit
    } else if has([0, 0, 0x27, 0x0a], at: 0) {
      self = .shapefile
    } else if has("SQLite format 3\0".utf8, at: 0), has("GP".utf8, at: 68) {
      self = .geoPackage
    } else {
      return nil
    }
  }
}
