import PlacesDB

/// Writes one document in one format. A new format is one file that conforms to this, and a line in `ReportFormat.all`.
package protocol FormatWriter {
  /// Is handed each report as it comes, and returns how many articles that added to the document.
  mutating func write(_ report: Report) throws -> Int
  /// Adds a report together with its section, if the format has sections and another thread has written this one.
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

  /// Whether it is not text, and so has bytes but cannot be rendered.
  public let isBinary: Bool

  package let mediaType: String
  package var layout = ReportLayout()
  let makeWriter: @Sendable (Output, ReportLayout) throws -> any FormatWriter
  private let showsPictures: Bool
  /// The most articles, and the most reports, of a format that has to keep them all in memory.
  package let sizeLimit: Int?
  private var makeSections: (@Sendable (ReportLayout) -> any SectionedFormat)?
  package let otherExtensions: [String]

  package init(
    _ name: String, mediaType: String, otherExtensions: [String] = [], isBinary: Bool = false,
    showsPictures: Bool = false,
    sizeLimit: Int? = nil, makeWriter: @escaping @Sendable (Output, ReportLayout) throws -> any FormatWriter
  ) {
    self.name = name
    self.mediaType = mediaType
    self.otherExtensions = otherExtensions
    self.isBinary = isBinary
    self.showsPictures = showsPictures
    self.sizeLimit = sizeLimit
    self.makeWriter = makeWriter
  }

  init(_ name: String, mediaType: String, otherExtensions: [String] = [], sections: (some SectionedFormat).Type) {
    self.init(name, mediaType: mediaType, otherExtensions: otherExtensions) {
      try SectionWriter(sections.init($1), output: $0)
    }
    makeSections = { sections.init($0) }
  }

  /// This format with each article's stored introduction.
  ///
  /// A ``ReportWriter`` reads them itself. A report that you make needs ``Report/addContent(from:)``.
  public func includingText() -> ReportFormat {
    var format = self
    format.layout.includesText = true
    return format
  }

  /// `nil` unless each report can be written by itself, on any thread.
  package var sections: (any SectionedFormat)? { makeSections?(layout) }

  /// Lets a report be written in this format: it shows no more than it may, and can read what it has to.
  package func prepare(_ report: inout Report, from database: PlacesDatabase) {
    report.marksSaved = layout.marksSaved
    if layout.includesText || showsPictures { report.contentSource = database }
  }

  /// The first is the default.
  package static func all(tableWidth: Int? = nil) -> [ReportFormat] {
    [.table(width: tableWidth), .json, .geoJSON, .gpx, .kml, .kmz, .csv, .html, .geoPackage]
  }

  /// The reports as one document; in JSON, as a line each. It throws for a binary format: see ``data(for:)``.
  public func render(_ reports: [Report]) throws -> String {
    guard !isBinary else { throw PlacesError(.invalidInput, "\(name) is not text; ask for its bytes with data(for:)") }
    let output = Output.memory()
    try write(reports, to: output)
    return output.text.string
  }

  /// The bytes of that document, in any format.
  public func data(for reports: [Report]) throws -> Data {
    let output = Output.memory()
    try write(reports, to: output)
    return Data(output.text.bytes)
  }

  /// Writes the document to a file, which appears whole or not at all. For many reports, use a ``ReportWriter``.
  public func write(_ reports: [Report], to file: URL) throws { try write(reports, to: .file(at: file)) }

  /// The reports are in memory already, so no limit applies.
  private func write(_ reports: [Report], to output: Output) throws {
    let writer = ReportWriter(self, output: output, sizeLimit: nil)
    try reports.forEach(writer.write)
    try writer.finish()
  }
}
