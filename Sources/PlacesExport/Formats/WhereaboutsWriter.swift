import PlacesCommon
import PlacesDB

/// Writes the country and region of each of some places, as they come.
package final class WhereaboutsWriter {
  /// The formats that have a use for places without articles.
  package enum Format: String, CaseIterable, Sendable {
    case table, json, csv, geojson

    package var mediaType: String {
      switch self {
      case .table: ReportFormat.table().mediaType
      case .json: ReportFormat.json.mediaType
      case .csv: ReportFormat.csv.mediaType
      case .geojson: ReportFormat.geoJSON.mediaType
      }
    }
  }

  /// A place to write. Only a join keeps one without a location.
  private struct Entry {
    let location: Location?
    let row: FeedRow?
    let whereabouts: Whereabouts?
  }

  /// The columns of CSV, and the properties of GeoJSON.
  private static let columns = "name lat lon country region country_name region_name row".words

  package private(set) var placeCount = 0
  private let format: Format
  private let output: Output
  private var layout = ReportLayout()
  private var joinedNames: [String] = []
  private var text: TextBuffer { output.text }

  package init(_ format: Format, output: Output) {
    self.format = format
    self.output = output
  }

  /// Carries the user's own columns along. Call this before the first place.
  package func join(columns: [String]) {
    layout.joinedColumns = columns
    joinedNames = layout.joinedNames(beside: format == .json ? [] : Self.columns)
  }

  package func write(_ location: Location?, row: FeedRow? = nil) throws {
    if placeCount == 0 { writeOpening() }
    let entry = Entry(location: location, row: row, whereabouts: location.map { Whereabouts(of: $0.coordinate) })
    switch format {
    case .table: writeLine(entry)
    case .json: writeJSON(entry)
    case .csv: writeCSV(entry)
    case .geojson: writeFeature(entry)
    }
    placeCount += 1
    try output.flushIfFull()
  }

  /// Lets a stream's reader see all so far.
  package func deliver() throws { try output.deliver() }

  package func finish() throws {
    if placeCount == 0 { writeOpening() }
    if format == .geojson { text.append(literal: "\n]}\n") }
    try output.finish()
  }

  private func writeOpening() {
    if format == .geojson { text.append(GeoJSONWriter.collectionStart) }
    if format == .csv { text.append(CSVRow.header(Self.columns + joinedNames, isFile: output.isFile)) }
  }

  /// `Salem (44.92, -123.02): Oregon, United States (US-OR)`.
  private func writeLine(_ entry: Entry) {
    var answer = entry.location == nil ? "no position" : "on the high seas"
    if let whereabouts = entry.whereabouts, let phrase = whereabouts.phrase, let country = whereabouts.country {
      answer = "\(phrase) (\(whereabouts.region?.code ?? country.code))"
    }
    let place = entry.location?.nameAndPosition ?? "Entry \(entry.row?.number ?? 0)"
    let pieces = ["\(place): \(answer)"] + layout.joinedFacts(of: entry.row)
    text.append(pieces.joined(separator: "; ").printable + "\n")
  }

  private func writeJSON(_ entry: Entry) {
    var object = JSONObject(in: text)
    addMembers(of: entry, to: &object)
    if layout.joinedColumns != nil {
      object.begin("properties")
      var properties = JSONObject(in: text)
      properties.add(entry.row?.cells ?? [], named: joinedNames)
      properties.close()
    }
    object.close()
    text.append(ascii: "\n")
  }

  private func writeFeature(_ entry: Entry) {
    if placeCount > 0 { text.append(literal: ",\n") }
    GeoJSONWriter.beginFeature(at: entry.location?.coordinate, in: text)
    var properties = JSONObject(in: text)
    addMembers(of: entry, to: &properties)
    properties.add(entry.row?.cells ?? [], named: joinedNames)
    properties.close()
    text.append(ascii: "}")
  }

  private func addMembers(of entry: Entry, to object: inout JSONObject) {
    object.add("name", entry.location?.name)
    object.add("lat", entry.location?.coordinate.latitude)
    object.add("lon", entry.location?.coordinate.longitude)
    object.add("country", entry.whereabouts?.country?.code)
    object.add("region", entry.whereabouts?.region?.code)
    object.add("country_name", entry.whereabouts?.country?.name)
    object.add("region_name", entry.whereabouts?.region?.name)
    if let row = entry.row { object.add("row", row.number) }
  }

  private func writeCSV(_ entry: Entry) {
    let row = CSVRow(text: text)
    entry.location?.name?.withBytes(text.append(spreadsheetField:))
    row.add(entry.location?.coordinate.latitude)
    row.add(entry.location?.coordinate.longitude)
    row.add(entry.whereabouts?.country?.code)
    row.add(entry.whereabouts?.region?.code)
    row.add(entry.whereabouts?.country?.name)
    row.add(entry.whereabouts?.region?.name)
    row.add(entry.row?.number)
    for cell in entry.row?.cells ?? [] { row.add(typed: cell.text) }
    text.append(literal: "\r\n")
  }
}
