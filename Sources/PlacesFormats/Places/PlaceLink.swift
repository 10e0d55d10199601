import Foundation
import PlacesDB

/// A link that names a place. It is split by hand, because pasted links hold spaces and letters that `URL` refuses.
struct PlaceLink {
  private let scheme: String
  private let host: String
  private let path: String
  private let fragment: String
  /// By name in small letters, still percent-encoded.
  private var parameters: [String: String] = [:]

  /// `nil` if the text is not a link.
  init?(_ text: String) {
    let site = text.before("/").lowercased()
    let isBare = text.contains("/") && !site.contains(" ") && [".org", ".com"].contains(where: site.hasSuffix)
    scheme = isBare ? "https" : text.before(":").lowercased()
    let rest = isBare ? "//" + text[...] : text.after(":")
    guard scheme == "geo" && rest.first != " " || rest.hasPrefix("//") else { return nil }
    let address = rest.before("#")
    let location = address.before("?")
    let hasHost = rest.hasPrefix("//")
    host = hasHost ? location.dropFirst(2).before("/").lowercased() : ""
    path = String(hasHost ? location.dropFirst(2).after("/") : location)
    fragment = String(rest.after("#"))
    for pair in address.after("?").split(separator: "&").reversed() {
      parameters[pair.before("=").lowercased()] = String(pair.after("="))
    }
  }

  func place() throws -> Place.Kind {
    if scheme == "geo" { return .position(try geoLocation()) }
    if host == "places", let address = parameters["wmfarticleurl"] {
      // The link may hold the article's address encoded or as it is.
      guard let article = PlaceLink(address.contains("://") ? address : Self.decoded(address))?.article else {
        throw PlacesError(.invalidInput, "the link's WMFArticleURL is not an article's address")
      }
      return article
    }
    if let article { return article }
    if let coordinate = try namedCoordinate() ?? mapCoordinate() {
      return .position(Location(name: value("title", "name", "wmftitle", "wmfname"), coordinate: coordinate))
    }
    throw PlacesError(
      .invalidInput,
      "the link holds neither coordinates nor an article; if it is a short link, open it and copy the full one")
  }

  private var article: Place.Kind? {
    // Wikipedias with several scripts have a path for each, as /zh-cn/ or /sr-el/ in place of /wiki/.
    let folder = path.before("/")
    let isVariant = host.hasSuffix(".wikipedia.org") && folder.before("-") == host.before(".")
    let title =
      folder == "wiki" || isVariant
      ? Self.decoded(String(path.after("/"))) : path.hasSuffix("index.php") ? value("title") : nil
    guard let title, !title.isEmpty else { return nil }
    return .article(title: title.replacing("_", with: " "), host: LanguageCode.finalHost(of: host))
  }

  private func geoLocation() throws -> Location {
    let numbers = Self.decoded(path).prefix { $0 != ";" }.split(separator: ",", omittingEmptySubsequences: false).map(
      String.init)
    if let system = path.lowercased().split(separator: ";").first(where: { $0.hasPrefix("crs=") }),
      system != "crs=wgs84"
    {
      throw PlacesError(.invalidInput, "the geo: URI is not in WGS 84 degrees")
    }
    let base = try CoordinateText.coordinate(latitude: numbers.first, longitude: numbers.dropFirst().first)
    guard let query = value("q") else { return Location(coordinate: base) }
    let position = query.prefix { $0 != "(" }
    if let coordinate = try? CoordinateText.pair(String(position)) {
      return Location(name: String(query[position.endIndex...].dropFirst().dropLast()), coordinate: coordinate)
    }
    // 0,0 before a query is how these URIs say "no position".
    guard base.latitude != 0 || base.longitude != 0 else {
      throw PlacesError(.invalidInput, "the geo: URI holds the search '\(query)', not coordinates")
    }
    return Location(name: query, coordinate: base)
  }

  /// The app's dialects, and OpenStreetMap's marker.
  private func namedCoordinate() throws -> Coordinate? {
    let latitude = value("mlat", "lat", "latitude", "wmflatitude")
    let longitude = value("mlon", "lon", "long", "lng", "longitude", "wmflongitude")
    guard latitude != nil || longitude != nil else { return nil }
    do {
      return try CoordinateText.coordinate(latitude: latitude, longitude: longitude)
    } catch let error as PlacesError {
      throw error.concerning("in the link")
    }
  }

  /// The marked place if there is one, and otherwise the middle of the map.
  private func mapCoordinate() throws -> Coordinate? {
    let steps = Self.decoded(path.replacing("+", with: " ")).split(separator: "/")
    let fields = (steps.last ?? "").split(separator: "!")
    if let north = fields.last(where: { $0.hasPrefix("3d") }), let east = fields.last(where: { $0.hasPrefix("4d") }) {
      return try CoordinateText.coordinate(latitude: String(north.dropFirst(2)), longitude: String(east.dropFirst(2)))
    }
    let marked = ["coordinate", "q", "query", "destination", "daddr", "ll", "center", "sll"].compactMap { value($0) }
    for text in marked + steps.map(String.init) where text.contains(",") || text.contains("°") {
      if let coordinate = try? CoordinateText.pair(text.replacing("loc:", with: "")) { return coordinate }
    }
    let google = steps.first { $0.hasPrefix("@") }?.dropFirst().split(separator: ",")
    let openStreetMap = fragment.split(separator: "&").first { $0.hasPrefix("map=") }?.split(separator: "/").dropFirst()
    guard let view = (google ?? openStreetMap.map(Array.init))?.map(String.init) else { return nil }
    return try CoordinateText.coordinate(latitude: view.first, longitude: view.dropFirst().first)
  }

  private func value(_ names: String...) -> String? {
    names.lazy.compactMap { parameters[$0] }.first.map { Self.decoded($0.replacing("+", with: " ")) }
  }

  private static func decoded(_ text: String) -> String { text.removingPercentEncoding ?? text }
}

extension StringProtocol {
  fileprivate func before(_ mark: Character) -> SubSequence { prefix { $0 != mark } }
  fileprivate func after(_ mark: Character) -> SubSequence { drop { $0 != mark }.dropFirst() }
}
