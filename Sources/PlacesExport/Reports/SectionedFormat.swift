import PlacesDB

/// A format in which each report is a section whose bytes depend on no other report, so that any thread can write it.
package protocol SectionedFormat: Sendable {
  init(_ layout: ReportLayout)
  /// `isFile` says whether the user named one.
  func opening(isFile: Bool) -> String
  /// What stands between two sections.
  var separator: String { get }
  func hasSection(for report: Report) -> Bool
  func writeSection(for report: Report, to output: Output) throws
  func closing(_ summary: DocumentSummary) -> String
}

extension SectionedFormat {
  package func opening(isFile: Bool) -> String { "" }
  package var separator: String { "" }
  package func hasSection(for report: Report) -> Bool { true }
  package func closing(_ summary: DocumentSummary) -> String { "" }
}

/// Puts the sections of a document together.
struct SectionWriter: FormatWriter {
  private let format: any SectionedFormat
  private let output: Output
  private var separator = ""

  init(_ format: any SectionedFormat, output: Output) throws {
    self.format = format
    self.output = output
    try output.write(format.opening(isFile: output.isFile))
  }

  mutating func write(_ report: Report) throws -> Int { try write(report, section: nil) }

  mutating func write(_ report: Report, section: UnsafeRawBufferPointer?) throws -> Int {
    guard format.hasSection(for: report) else { return 0 }
    try output.write(separator)
    separator = format.separator
    if let section { try output.write(bytes: section) } else { try format.writeSection(for: report, to: output) }
    return report.hits.count
  }

  func finish(_ summary: DocumentSummary) throws { try output.write(format.closing(summary)) }
}
