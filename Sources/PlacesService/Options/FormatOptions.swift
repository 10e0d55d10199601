import Foundation
import PlacesDB
import PlacesExport
import PlacesInput

extension ColumnChoice {
  package static let option = Option(
    "columns", .text(placeholder: "NAMES"),
    "A table's columns in order, as name,lat,lon; or some by header, JSON key or number, as lat=Northing,lon=3")

}

extension ReportFormat {
  package static let option = Option(
    "format", .choice(all().map(\.name)), all().map(\.name).joined(separator: ", ") + " (default: table)")

  package static let textOption = Option("with-text", .none, "Add each article's stored introduction")

  /// The format that the option names, or else the one that the file's extension does, or else the default.
  package static func chosen(
    by values: OptionValues, for file: URL? = nil, tableWidth: Int? = nil, otherwise fallback: ReportFormat? = nil
  ) throws
    -> ReportFormat
  {
    var formats: [ReportFormat] { all(tableWidth: tableWidth) }
    let named = values.text(option.name).flatMap { name in formats.first { $0.name == name } }
    let format = try named ?? file.map { try suiting($0, among: formats) } ?? fallback ?? formats[0]
    return values.has(textOption.name) ? format.includingText() : format
  }

  private static func suiting(_ file: URL, among formats: [ReportFormat]) throws -> ReportFormat {
    guard
      let suited = formats.first(where: { ([$0.name] + $0.otherExtensions).contains(file.pathExtension.lowercased()) })
    else {
      throw PlacesError(.invalidInput, "it is needed, since the name of \(file.lastPathComponent) tells no format")
        .blaming(option: option.name)
    }
    return suited
  }

}
