/// What the user could do about an error or a notice. The libraries name no command or flag: a front end words it.
package enum Remedy: Sendable, Hashable {
  case createDatabase
  case useOtherDatabase
  case useOtherWikiName
  case useOtherPort
  case supplyLeaflet
  case namePlace
  case nameLanguage
  case giveEndpoint
  case giveContact
  case useDumps
  case insist
  case readAsRoute
  case readAsFeed
  case readAsPolygons
  case nameColumns
  case askForFewer
  case matchText
  case fetchText
  case limitRadius
  case seeContents
  /// No languages means the default one.
  case fetch(Area, languages: [String])
  case fetchAroundEach(radius: Distance, languages: [String])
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
