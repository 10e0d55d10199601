// This module is the product's face: typed places are in PlacesParsing, files in PlacesInput, and exports in PlacesExport.
// Type aliases would hide their members from an app that turns on `MemberImportVisibility`, as new Xcode projects do.
@_exported import PlacesExport
@_exported import PlacesInput
@_exported import PlacesParsing
