import PlacesDB

extension Coverage {
  /// Marks a gap in the answers that placesdb gives as a wiki, so that an ingest from it can tell.
  package static let gapWarningCode = "placesdb-coverage-gap"
  package static let unknownWarningCode = "placesdb-coverage-unknown"

}
