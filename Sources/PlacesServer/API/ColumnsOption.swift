import PlacesInput
import PlacesParsing
import PlacesService

extension AnyOption {
  /// The command has it too. The service cannot declare it, since it reads no files.
  package static let columns = Option(
    "columns", .text(placeholder: "NAMES"),
    "A table's columns in order, as name,lat,lon; or some by header, JSON key or number, as lat=Northing,lon=3",
    parse: ColumnChoice.init(parsing:))
}
