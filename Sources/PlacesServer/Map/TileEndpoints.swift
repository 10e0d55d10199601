import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesService

// The layers under the pins, a square of 256 pixels at a time.

extension Endpoint {
  static let tiles = [base, ground, streets]

  private static let maximumDotCount = 1500

  private static let base = Endpoint(
    path: "/map/base", summary: "A tile's land, borders and rivers, as SVG paths", required: AnyOption.tile,
    contents: [.mapData], isFixed: true
  ) { call in
    Response(try call.tile().baseMapPaths)
  }

  private static let ground = Endpoint(
    path: "/map/ground", summary: "What was fetched of a tile, and where it has no map, its articles' positions",
    required: AnyOption.tile,
    optional: QueryOptions.filters, contents: [.mapData]
  ) { call in
    let tile = try call.tile()
    let filter = try QueryOptions(call.options).filter
    let mask = try CoverageMask(of: tile, languages: filter.languages, in: call.database)
    let isBare = try tile.zoom > BaseMap.maximumZoom && call.site.streets?.covers(tile) != true
    let best = isBare ? try call.database.top(maximumDotCount, in: tile.bounds, filter: filter) : nil
    let dots = (best?.articles ?? []).map { (tile.point(of: $0.coordinate) * MapTile.pixels).rounded(.toNearestOrEven) }
    return Response(
      JSON([
        "side": JSON(CoverageMask.side), "runs": JSON(mask.runs.map { JSON($0) }),
        "dots": isBare ? JSON(dots.flatMap { [$0.x, $0.y] }) : .null,
      ]))
  }

  /// A vector tile goes out as it is stored, and the page unpacks it.
  private static let streets = Endpoint(
    path: "/map/streets", summary: "A tile of the file of streets, as it is stored. One that it lacks has status 204",
    required: AnyOption.tile,
    contents: (ImageType.mediaTypes + [packedType, vectorType]).map { Content(mediaType: $0) }, isFixed: true
  ) { call in
    guard let archive = call.site.streets?.archive else {
      throw PlacesError(.notFound, "the server has no file of tiles")
    }
    guard let bytes = try archive.bytes(of: call.tile()), !bytes.isEmpty else { return Response(status: 204) }
    let otherType = bytes.starts(with: GzipUnpacker.signature) ? packedType : vectorType
    return Response(bytes: bytes, mediaType: ImageType.mediaType(of: bytes) ?? otherType)
  }

  private static let packedType = "application/gzip"
  private static let vectorType = "application/vnd.mapbox-vector-tile"
}

extension MapTile {
  fileprivate static let pixels = 256.0
  /// As a share of the tile. Cut lines follow the rim of this margin, out of sight.
  private static let margin = 0.02

  /// The tile's land, borders and rivers, as SVG paths.
  var baseMapPaths: JSON {
    let box = bounds(from: .zero - Self.margin, to: .one + Self.margin)
    var paths: JSON.Members = [:]
    for layer in BaseMap.Layer.allCases {
      paths.add(layer.rawValue, JSON(BaseMap.path(of: layer, in: box, zoom: zoom) { point(of: $0) * Self.pixels }))
    }
    return JSON(paths)
  }
}

extension AnyOption {
  fileprivate static let tileZoom = Option.wholeNumber("z", "The zoom")
  fileprivate static let tileColumn = Option.wholeNumber("x", "The column, from the west")
  fileprivate static let tileRow = Option.wholeNumber("y", "The row, from the north")
  fileprivate static let tile: [AnyOption] = [.tileZoom, .tileColumn, .tileRow]
}

extension Call {
  fileprivate func tile() throws -> MapTile {
    try MapTile(zoom: required(.tileZoom), column: required(.tileColumn), row: required(.tileRow))
  }
}
