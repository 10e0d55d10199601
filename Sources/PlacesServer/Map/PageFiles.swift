import Foundation
import PlacesDB

/// The page's own files, which are built in, and Leaflet's, which are read at the start.
struct PageFiles {
  /// Package.swift lists them too.
  private static let builtIn: [String: [UInt8]] = [
    "/icon.svg": PackageResources.icon_svg,
    "/styles/layout.css": PackageResources.layout_css,
    "/styles/lists.css": PackageResources.lists_css,
    "/styles/map.css": PackageResources.map_css,
    "/styles/panel.css": PackageResources.panel_css,
    "/styles/theme.css": PackageResources.theme_css,
    "/scripts/api.js": PackageResources.api_js,
    "/scripts/articles.js": PackageResources.articles_js,
    "/scripts/base-map.js": PackageResources.base_map_js,
    "/scripts/canvas-layer.js": PackageResources.canvas_layer_js,
    "/scripts/card.js": PackageResources.card_js,
    "/scripts/coverage.js": PackageResources.coverage_js,
    "/scripts/dom.js": PackageResources.dom_js,
    "/scripts/export.js": PackageResources.export_js,
    "/scripts/fetching.js": PackageResources.fetching_js,
    "/scripts/filters.js": PackageResources.filters_js,
    "/scripts/ground.js": PackageResources.ground_js,
    "/scripts/icons.js": PackageResources.icons_js,
    "/scripts/labels.js": PackageResources.labels_js,
    "/scripts/list.js": PackageResources.list_js,
    "/scripts/main.js": PackageResources.main_js,
    "/scripts/map.js": PackageResources.map_js,
    "/scripts/messages.js": PackageResources.messages_js,
    "/scripts/origin.js": PackageResources.origin_js,
    "/scripts/passed-over.js": PackageResources.passed_over_js,
    "/scripts/pins.js": PackageResources.pins_js,
    "/scripts/placement.js": PackageResources.placement_js,
    "/scripts/results.js": PackageResources.results_js,
    "/scripts/route.js": PackageResources.route_js,
    "/scripts/list-editor.js": PackageResources.list_editor_js,
    "/scripts/notes.js": PackageResources.notes_js,
    "/scripts/saved.js": PackageResources.saved_js,
    "/scripts/search.js": PackageResources.search_js,
    "/scripts/settings.js": PackageResources.settings_js,
    "/scripts/sheet.js": PackageResources.sheet_js,
    "/scripts/token.js": PackageResources.token_js,
    "/scripts/view.js": PackageResources.view_js,
  ]

  private static let mediaTypes = ["css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"]

  let endpoints: [Endpoint]

  init(leafletFolder: URL?, streets: StreetTiles?) throws {
    guard let leafletFolder else {
      let failure = Failure(503, "unavailable", "the map needs Leaflet, which was not found when the server started")
      endpoints = [Endpoint(path: "/", summary: "The map", contents: []) { _ in throw failure }]
      return
    }
    var files = Self.builtIn
    for name in ["leaflet.js", "leaflet.css"] {
      let file = leafletFolder.appending(path: name)
      guard let data = try? Data(contentsOf: file) else {
        throw PlacesError(.notFound, "it cannot be read").at(file: file.path).suggesting(.supplyLeaflet)
      }
      files["/leaflet/" + name] = [UInt8](data)
    }
    let page = Endpoint(path: "/", summary: "The map", contents: [], readsOwnParameters: true, isFixed: true) { _ in
      var response = Response(bytes: PackageResources.index_html, mediaType: "text/html")
      response.headers["Content-Security-Policy"] = Self.policy(tileOrigin: streets?.origin)
      // A tile server may insist on knowing who asks, but need not know where the user is looking.
      response.headers["Referrer-Policy"] = "strict-origin"
      return response
    }
    endpoints = [page] + files.map(Self.endpoint)
  }

  private static func endpoint(at path: String, giving bytes: [UInt8]) -> Endpoint {
    let mediaType = mediaTypes[URL(fileURLWithPath: path).pathExtension] ?? "application/octet-stream"
    return Endpoint(path: path, summary: "A file of the map", contents: [], isFixed: true) { _ in
      Response(bytes: bytes, mediaType: mediaType)
    }
  }

  /// Leaflet cancels a tile by giving it a `data:` address.
  private static func policy(tileOrigin: String?) -> String {
    let images = ["'self'", "data:", tileOrigin].compactMap { $0 }.joined(separator: " ")
    return "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src \(images); "
      + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
  }
}
