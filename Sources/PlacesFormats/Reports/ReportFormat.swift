import Foundation
import PlacesDB

/// Writes one document in one format. A new format is one file that conforms to this, and a line in `ReportFormat.all`.
package protocol FormatWriter {
  /// Is handed each report as it comes, and returns how many articles that added to the document.
  mutating func write(_ report: Report) throws -> Int
  /// The same, with the report's section if the format has sections and another thread has written this one.
  mutating func write(_ report: Report, section: UnsafeRawBufferPointer?) throws -> Int
  mutating func finish(_ summary: DocumentSummary) throws
}

extension FormatWriter {
  package mutating func write(_ report: Report, section: UnsafeRawBufferPointer?) throws -> Int { try write(report) }
}

/// A way to write reports. In each, titles and descriptions stay text, whatever they hold.
public struct ReportFormat: Sendable {
  /// The format's name, which is also its usual file extension.
  public let name: String

  package let mediaType: String
  let makeWriter: @Sendable (Output) throws -> any FormatWriter
  /// Whether it shows introductions and pictures, which then have to be read.
  let showsContent: Bool
  /// The most articles, and the most reports, of a format that has to keep them all in memory.
  package let sizeLimit: Int?
  private(set) var sections: (any SectionedFormat)?
  private let otherExtensions: [String]

  package init(
    _ name: String, mediaType: String, otherExtensions: [String] = [], showsContent: Bool = false,
    sizeLimit: Int? = nil, makeWriter: @escaping @Sendable (Output) throws -> any FormatWriter
  ) {
    self.name = name
    self.mediaType = mediaType
    self.otherExtensions = otherExtensions
    self.showsContent = showsContent
    self.sizeLimit = sizeLimit
    self.makeWriter = makeWriter
  }

  init(_ name: String, mediaType: String, otherExtensions: [String] = [], sections: any SectionedFormat) {
    self.init(name, mediaType: mediaType, otherExtensions: otherExtensions) { try SectionWriter(sections, output: $0) }
    self.sections = sections
  }

  /// The first is the default.
  package static func all(tableWidth: Int? = nil) -> [ReportFormat] {
    [.table(width: tableWidth), .json, .geoJSON, .gpx, .kml, .csv, .html]
  }

  package static let option = Option(
    "format", .choice(all().map(\.name)), all().map(\.name).joined(separator: ", ") + " (default: table)")

  /// The format that the option names, or else the one that the file's extension does, or else the default.
  package static func chosen(by values: OptionValues, for file: URL? = nil, tableWidth: Int? = nil) throws
    -> ReportFormat
  {
    let formats = all(tableWidth: tableWidth)
    if let named = formats.first(where: { $0.name == values.text(option.name) }) { return named }
    guard let file else { return formats[0] }
    guard
      let suited = formats.first(where: { ([$0.name] + $0.otherExtensions).contains(file.pathExtension.lowercased()) })
    else {
      throw PlacesError(.invalidInput, "it is needed, since the name of \(file.lastPathComponent) tells no format")
        .blaming(option: option.name)
    }
    return suited
  }

  /// The reports as one document; in JSON, as a line each.
  public func render(_ reports: [Report]) -> String {
    let output = Output.memory()
    // Neither reading reports from memory nor writing to it can fail.
    try? write(reports, to: output)
    return output.text.string
  }

  /// Writes the document to a file, which appears whole or not at all. For many reports, use a ``ReportWriter``.
  public func write(_ reports: [Report], to file: URL) throws { try write(reports, to: .file(at: file)) }

  /// The reports are in memory already, so no limit applies.
  private func write(_ reports: [Report], to output: Output) throws {
    let writer = try ReportWriter(self, output: output, sizeLimit: nil)
    try reports.forEach(writer.write)
    try writer.finish()
  }
}
