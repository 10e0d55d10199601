import Foundation
import PlacesDB

/// The page's own files, which are built in, and Leaflet's, which are read at the start.
package struct PageFiles: Sendable {
  /// Package.swift lists them too.
  private static let builtIn: [String: [UInt8]] = [
    "icon.svg": PackageResources.icon_svg,
    "icon.png": PackageResources.icon_png,
    "styles/layout.css": PackageResources.layout_css,
    "styles/lists.css": PackageResources.lists_css,
    "styles/map.css": PackageResources.map_css,
    "styles/panel.css": PackageResources.panel_css,
    "styles/theme.css": PackageResources.theme_css,
    "scripts/api.js": PackageResources.api_js,
    "scripts/articles.js": PackageResources.articles_js,
    "scripts/base-map.js": PackageResources.base_map_js,
    "scripts/canvas-layer.js": PackageResources.canvas_layer_js,
    "scripts/card.js": PackageResources.card_js,
    "scripts/coverage.js": PackageResources.coverage_js,
    "scripts/dom.js": PackageResources.dom_js,
    "scripts/export.js": PackageResources.export_js,
    "scripts/fetching.js": PackageResources.fetching_js,
    "scripts/filters.js": PackageResources.filters_js,
    "scripts/geometry.js": PackageResources.geometry_js,
    "scripts/ground.js": PackageResources.ground_js,
    "scripts/icons.js": PackageResources.icons_js,
    "scripts/keys.js": PackageResources.keys_js,
    "scripts/labels.js": PackageResources.labels_js,
    "scripts/list.js": PackageResources.list_js,
    "scripts/list-editor.js": PackageResources.list_editor_js,
    "scripts/main.js": PackageResources.main_js,
    "scripts/map.js": PackageResources.map_js,
    "scripts/messages.js": PackageResources.messages_js,
    "scripts/notes.js": PackageResources.notes_js,
    "scripts/origin.js": PackageResources.origin_js,
    "scripts/passed-over.js": PackageResources.passed_over_js,
    "scripts/pin.js": PackageResources.pin_js,
    "scripts/pins.js": PackageResources.pins_js,
    "scripts/placement.js": PackageResources.placement_js,
    "scripts/position.js": PackageResources.position_js,
    "scripts/results.js": PackageResources.results_js,
    "scripts/route.js": PackageResources.route_js,
    "scripts/route-drawing.js": PackageResources.route_drawing_js,
    "scripts/saved.js": PackageResources.saved_js,
    "scripts/search.js": PackageResources.search_js,
    "scripts/server-source.js": PackageResources.server_source_js,
    "scripts/settings.js": PackageResources.settings_js,
    "scripts/sheet.js": PackageResources.sheet_js,
    "scripts/source.js": PackageResources.source_js,
    "scripts/storage.js": PackageResources.storage_js,
    "scripts/token.js": PackageResources.token_js,
    "scripts/view.js": PackageResources.view_js,
    "scripts/site/catalogue.js": PackageResources.catalogue_js,
    "scripts/site/exports.js": PackageResources.exports_js,
    "scripts/site/finder.js": PackageResources.finder_js,
    "scripts/site/folding.js": PackageResources.folding_js,
    "scripts/site/offline.js": PackageResources.offline_js,
    "scripts/site/projection.js": PackageResources.projection_js,
    "scripts/site/routes.js": PackageResources.routes_js,
    "scripts/site/site-ground.js": PackageResources.site_ground_js,
    "scripts/site/site-lists.js": PackageResources.site_lists_js,
    "scripts/site/site-source.js": PackageResources.site_source_js,
    "scripts/streets/drawing.js": PackageResources.drawing_js,
    "scripts/streets/layer.js": PackageResources.layer_js,
    "scripts/streets/lettering.js": PackageResources.lettering_js,
    "scripts/streets/named-lines.js": PackageResources.named_lines_js,
    "scripts/streets/protobuf.js": PackageResources.protobuf_js,
    "scripts/streets/schemas.js": PackageResources.schemas_js,
    "scripts/streets/styles.js": PackageResources.styles_js,
    "scripts/streets/tile-store.js": PackageResources.tile_store_js,
    "scripts/streets/vector-tile.js": PackageResources.vector_tile_js,
    "scripts/streets/worker.js": PackageResources.worker_js,
    "scripts/streets/zooms.js": PackageResources.zooms_js,
  ]

  private static let mediaTypes = [
    "css": "text/css", "js": "text/javascript", "png": "image/png", "svg": "image/svg+xml",
  ]

  private static let debiansLeafletLicence = URL(fileURLWithPath: "/usr/share/doc/libjs-leaflet/copyright")

  /// All but index.html, by their paths from that.
  private(set) var parts = builtIn

  package init(leafletFolder: URL) throws {
    for name in ["leaflet.js", "leaflet.css"] {
      let file = leafletFolder.appending(path: name)
      guard let data = try? Data(contentsOf: file) else {
        throw PlacesError(.notFound, "it cannot be read").at(file: file.path).suggesting(.supplyLeaflet)
      }
      parts["leaflet/" + name] = [UInt8](data)
    }
    // A site gives Leaflet to others, and so has to give its licence too.
    let licences = [leafletFolder.appending(path: "LICENSE"), Self.debiansLeafletLicence]
    parts["leaflet/LICENSE.txt"] = licences.lazy.compactMap { try? [UInt8](Data(contentsOf: $0)) }.first
  }

  /// The paths of all the scripts that the page's first one imports, directly or not.
  var modules: [String] {
    var paths = ["scripts/main.js"]
    var next = 0
    while next < paths.count {
      let importer = URL(fileURLWithPath: "/" + paths[next])
      let text = String(decoding: parts[paths[next]] ?? [], as: UTF8.self)
      for line in text.split(separator: "\n") where line.starts(with: "import ") {
        let address = line.split(separator: "\"").dropFirst().first ?? ""
        let path = String(importer.deletingLastPathComponent().appending(path: address).standardized.path.dropFirst())
        if !paths.contains(path) { paths.append(path) }
      }
      next += 1
    }
    return Array(paths.dropFirst())
  }

  /// What the page may load. Leaflet cancels a tile by giving it a `data:` address.
  static func policy(tileOrigin: String? = nil) -> String {
    let images = ["'self'", "data:", tileOrigin].compactMap { $0 }.joined(separator: " ")
    return "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src \(images); "
      + "worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"
  }

  func endpoints(tileOrigin: String?) -> [Endpoint] {
    let policy = Self.policy(tileOrigin: tileOrigin) + "; frame-ancestors 'none'"
    let page = Endpoint(path: "/", summary: "The map", contents: [], readsOwnParameters: true, isFixed: true) { _ in
      var response = Response(bytes: PackageResources.index_html, mediaType: "text/html")
      response.headers["Content-Security-Policy"] = policy
      // A tile server may insist on knowing who asks, but need not know where the user is looking.
      response.headers["Referrer-Policy"] = "strict-origin"
      return response
    }
    let files = parts.map { path, bytes in
      let mediaType = Self.mediaTypes[URL(fileURLWithPath: path).pathExtension] ?? "application/octet-stream"
      return Endpoint(path: "/" + path, summary: "A file of the map", contents: [], isFixed: true) { _ in
        var response = Response(bytes: bytes, mediaType: mediaType)
        // A worker goes by the policy of its own script.
        if path.hasSuffix(".js") { response.headers["Content-Security-Policy"] = policy }
        return response
      }
    }
    return [page] + files
  }
}

extension Endpoint {
  static let missingPage = Endpoint(path: "/", summary: "The map", contents: []) { _ in throw Failure.withoutLeaflet }
}
