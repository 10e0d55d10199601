import PlacesCommon
import PlacesDB

// The place that a link names.

extension Link {
  package func place() throws -> Place.Kind {
    if scheme == "geo" { return .position(try geoLocation()) }
    if host == "places", let address = encodedValue("wmfarticleurl") {
      // The link may hold the article's address encoded or as it is.
      guard let article = Link(address.contains("://") ? address : Self.decoded(address))?.article else {
        throw PlacesError(.invalidInput, "the link's WMFArticleURL is not an article's address")
      }
      return article
    }
    do {
      if let coordinate = try wikiToolCoordinate() { return .position(Location(coordinate: coordinate)) }
      if let article { return article }
      let site = MapSite.named(siteName)
      if let coordinate = try site?.find(self) ?? named(latitude: Self.latitudeNames, longitude: Self.longitudeNames) {
        return .position(Location(name: value("title", "name", "wmftitle", "wmfname"), coordinate: coordinate))
      }
    } catch let error as PlacesError {
      throw error.concerning("in the link")
    }
    throw PlacesError(.invalidInput, absenceOfPlace)
  }

  private static let latitudeNames = ["mlat", "lat", "latitude", "wmflatitude"]
  private static let longitudeNames = ["mlon", "lon", "long", "lng", "longitude", "wmflongitude"]

  private var absenceOfPlace: String {
    guard MapSite.named(siteName) == nil, scheme.hasPrefix("http") else {
      return "the link holds neither coordinates nor an article; if it is a short link, open it and copy the full one"
    }
    return "\(host.prefix(60)) is not a site whose links are known, and sites differ in which number comes first; "
      + "give the coordinates, or if it is a short link, open it and copy the full one"
  }

  private var article: Place.Kind? {
    // Wikipedias with several scripts have a path for each, as /zh-cn/ or /sr-el/ in place of /wiki/.
    let folder = path.before("/")
    let isVariant = host.hasSuffix(".wikipedia.org") && folder.before("-") == host.before(".")
    var title =
      folder == "wiki" || isVariant
      ? Self.decoded(String(path.after("/"))) : path.hasSuffix("index.php") ? value("title") : nil
    if title != nil, fragment.hasPrefix("/page/") { title = String(fragment.dropFirst("/page/".count)) }
    guard let title, !title.isEmpty else { return nil }
    return .article(title: title.replacing("_", with: " "), host: LanguageCode.finalHost(of: host))
  }

  /// Special:Nearby and Special:Map, whose names differ by language.
  private func wikiToolCoordinate() throws -> Coordinate? {
    guard article != nil else { return nil }
    if fragment.hasPrefix("/coord/") { return try Coordinate(parsing: String(fragment.dropFirst("/coord/".count))) }
    guard steps.count >= 5, steps[1].contains(":"), Int(steps[2]) != nil else { return nil }
    return try CoordinateText.coordinate(latitude: steps[3], longitude: steps[4])
  }

  private func geoLocation() throws -> Location {
    let numbers = Self.decoded(path).prefix { $0 != ";" && $0 != "&" }.split(
      separator: ",", omittingEmptySubsequences: false
    ).map(String.init)
    if let system = path.lowercased().split(separator: ";").first(where: { $0.hasPrefix("crs=") }),
      system != "crs=wgs84"
    {
      throw PlacesError(.invalidInput, "the geo: URI is not in WGS 84 degrees")
    }
    let base = try CoordinateText.coordinate(latitude: numbers.first, longitude: numbers.dropFirst().first)
    guard let query = value("q") else { return Location(coordinate: base) }
    if let coordinate = try? CoordinateText.pair(String(query.before("("))) {
      return Location(name: String(query.after("(").dropLast()), coordinate: coordinate)
    }
    // 0,0 before a query is how these URIs say "no position".
    guard base.latitude != 0 || base.longitude != 0 else {
      throw PlacesError(.invalidInput, "the geo: URI holds the search '\(query)', not coordinates")
    }
    return Location(name: query, coordinate: base)
  }
}
