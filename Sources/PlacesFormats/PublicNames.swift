// This module is the product's face: reading is in PlacesInput, and exporting in PlacesExport.
// Type aliases would hide their members from an app that turns on `MemberImportVisibility`, as new Xcode projects do.
@_exported import PlacesExport
@_exported import PlacesInput
