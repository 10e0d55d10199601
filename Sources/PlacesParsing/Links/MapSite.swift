import PlacesCommon
import PlacesDB

/// A site whose links are known. It gives a route's destination, or else the marked place, or else the map's middle.
package struct MapSite: Sendable {
  let find: @Sendable (Link) throws -> Coordinate?

  /// By the name that it is registered under, as `google`.
  package static func named(_ name: String) -> MapSite? { all[name] }

  /// Whether a link is to its map, with coordinates or without. Google has other pages too.
  package func isMap(_ link: Link) -> Bool { link.steps.first == "maps" || (try? find(link)) != nil }

  private static let all = [String: MapSite](naming: [
    (google, "google goo"), (apple, "apple"), (openStreetMap, "openstreetmap osm"), (bing, "bing"), (waze, "waze"),
    (osmAnd, "osmand"), (organicMaps, "omaps comaps"), (here, "here"), (yandex, "yandex"), (twoGIS, "2gis"),
    (mapy, "mapy"), (kakao, "kakao"), (geoHack, "toolforge wmflabs"), (plusCodes, "plus"),
    (zoomFirst, "wikimedia opentopomap cyclosm"), (shifted, "amap baidu qq"),
  ])

  private static let apple = MapSite { link in
    try link.destination(in: "destination", "daddr") ?? link.pair(in: "coordinate", "q", "ll", "center", "sll")
  }

  private static let openStreetMap = MapSite { link in
    let marker = try link.destination(in: "route", "to") ?? link.named(latitude: ["mlat"], longitude: ["mlon"])
    return try marker ?? link.pair(in: "query", "marker") ?? link.view(link.value("map"))
  }

  private static let bing = MapSite { link in
    try link.destination(in: "rtp", partedBy: "~") ?? link.pair(in: "sp", "q", "where1", "cp")
  }

  private static let waze = MapSite { link in try link.destination(in: "to") ?? link.pair(in: "ll", "latlng") }

  private static let osmAnd = MapSite { link in
    try link.destination(in: "finish", "end") ?? link.pair(in: "pin") ?? link.view(link.fragment)
  }

  private static let organicMaps = MapSite { link in link.pair(in: "dll", "ll") ?? link.pairInPath() }

  private static let here = MapSite { link in
    guard !["directions", "r"].contains(link.steps.first) else {
      guard let last = Link.leadingPair(in: link.steps.last?.split(separator: ":").last.map(String.init)) else {
        throw Link.namedDestination
      }
      return last
    }
    return link.pairInPath() ?? link.pair(in: "map")
  }

  /// Only its directions and its search box have the latitude first.
  private static let yandex = MapSite { link in
    try link.destination(in: "rtext", partedBy: "~")
      ?? link.pair(in: "whatshere[point]", "poi[point]", "pt", first: .longitude) ?? link.pair(in: "text")
      ?? link.pair(in: "ll", first: .longitude)
  }

  private static let twoGIS = MapSite { link in
    guard !link.steps.contains("directions"), !link.steps.contains("routeSearch") else {
      let last = link.steps.last?.split(separator: "|", omittingEmptySubsequences: false).last?.before(";")
      guard let last = Link.leadingPair(in: last.map(String.init), first: .longitude) else {
        throw Link.namedDestination
      }
      return last
    }
    return link.pairInPath(first: .longitude) ?? link.pair(in: "m", first: .longitude)
  }

  private static let mapy = MapSite { link in
    let end = link.pair(in: "end", first: .longitude)
    guard end != nil || link.value("rc", "end") == nil else { throw Link.namedDestination }
    return try end ?? link.pair(in: "id", "center", first: .longitude) ?? link.pair(in: "q")
      ?? link.named(latitude: ["y"], longitude: ["x"])
  }

  /// As `/link/map/name,37.4,127.1`.
  private static let kakao = MapSite { link in
    guard link.steps.first == "link" else { return nil }
    return Link.leadingPair(in: link.steps.last?.split(separator: ",").suffix(2).joined(separator: ","))
  }

  /// As `params=48_51_30_N_2_17_40_E_type:landmark`. Its authors chose O for east.
  private static let geoHack = MapSite { link in
    let inPath = link.steps.first == "geohack" ? link.steps.last : nil
    guard let fields = (link.value("params") ?? inPath)?.split(whereSeparator: { $0 == "_" || $0 == " " }) else {
      return nil
    }
    if let globe = fields.first(where: { $0.hasPrefix("globe:") }), globe.lowercased() != "globe:earth" {
      throw PlacesError(.invalidInput, "the place is not on Earth (\(globe.prefix(40)))")
    }
    let position = fields.prefix { !$0.contains(":") }.map { $0 == "O" ? "E" : $0 }
    return try Coordinate(parsing: position.joined(separator: " "))
  }

  private static let plusCodes = MapSite { link in try PlusCode.center(of: Link.decoded(link.path)) }

  private static let zoomFirst = MapSite { link in try link.view(link.value("marker", "map") ?? link.fragment) }

  private static let shifted = MapSite { _ in
    throw PlacesError(.invalidInput, "this site's coordinates are not WGS 84, but shifted by hundreds of metres")
  }
}
