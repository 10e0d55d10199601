import PlacesExport
import PlacesInput

// This module is the product's face: reading is in PlacesInput, and exporting in PlacesExport. Their extensions of
// PlacesDB's types, such as `Route(contentsOf:)` and `PlacesDatabase.resolve`, come with the imports above.

/// Whatever a user typed or pasted to mean a place.
public typealias Place = PlacesInput.Place

/// The places that a file lists, and the entries that could not be used.
public typealias Feed = PlacesInput.Feed

/// One query's answer with what was asked, ready to be written in any ``ReportFormat``.
public typealias Report = PlacesExport.Report

/// A way to write reports, such as GeoJSON or GPX.
public typealias ReportFormat = PlacesExport.ReportFormat

/// Writes answers to one document as they come, with little memory however many there are.
public typealias ReportWriter = PlacesExport.ReportWriter
