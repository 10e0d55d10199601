/// What the user could do about an error or a notice. The libraries name no command or flag: a front end words it.
package enum Remedy: Sendable, Hashable {
  case createDatabase
  case useOtherDatabase
  case useOtherWikiName
  case useOtherPort
  case supplyLeaflet
  case namePlace
  case nameLanguage
  case nameList
  case giveEndpoint
  case giveContact
  case useDumps
  case insist
  case readAsRoute
  case readAsFeed
  case readAsPolygons
  /// With the choices that would settle it, if any are known.
  case nameColumns([String])
  case convert(UnreadFormat)
  case askForFewer
  case narrowSite
  case cutStreets
  case matchText
  case fetchText
  case limitRadius
  case seeContents
  case upgrade
  case includeOwnPlaces
  case removeOwnPlaces
  /// No languages means the default one.
  case fetch(Area, languages: [String])
  case fetchAroundEach(radius: Distance, languages: [String])
}

/// A kind of file that is not read, and that another program converts.
package enum UnreadFormat: Sendable, Hashable {
  case fit, shapefile, zippedShapefile, geoPackage, esriJSON, topoJSON
  /// KML that points to other KML, at this address or path.
  case linkedKML(String)
  /// GeoJSON that names its own system of coordinates.
  case otherSystem
  /// Numbers of a projected system that the file does not name.
  case projectedDocument
  /// The headings of its x and y, or of its well-known text.
  case projectedTable(columns: [String])
}

/// Something that the user should know, which is no failure.
package struct Notice: Sendable, Hashable {
  package let message: String
  package let remedy: Remedy?
  /// To list after the message.
  package let candidates: [PlacesError.Candidate]

  package init(_ message: String, remedy: Remedy? = nil, candidates: [PlacesError.Candidate] = []) {
    self.candidates = candidates
    self.message = message
    self.remedy = remedy
  }
}
