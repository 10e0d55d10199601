import PlacesDB

/// The answers around some places, written out as far as one thread can by itself.
struct AnswerBatch {
  struct Answer {
    let report: Report
    let gap: CoverageGap?
    /// Where its section is among the batch's bytes, if it has been written.
    fileprivate let section: Range<Int>?
  }

  /// About a megabyte of JSON. A longer answer is left for the document's own writer, which streams it.
  static let greatestHitCount = 1000

  private let output = Output.memory()
  private var answers: [Answer] = []
  /// What ended it early.
  private var failure: (any Error)?

  init(around origins: [Location], options: QueryOptions, in database: PlacesDatabase, format: ReportFormat) {
    answers.reserveCapacity(origins.count)
    do {
      for origin in origins {
        let result = try database.result(of: options.query(near: origin.coordinate))
        let report = Report(result, named: origin.name)
        let section = try format.sections.flatMap { try writeSection(for: report, in: $0) }
        answers.append(Answer(report: report, gap: try database.gap(in: result), section: section))
      }
    } catch {
      failure = error
    }
  }

  /// After the answers that it has, it throws what kept it from having more.
  func forEachAnswer(_ body: (Answer, _ section: UnsafeRawBufferPointer?) throws -> Void) throws {
    for answer in answers {
      try body(answer, answer.section.map { UnsafeRawBufferPointer(rebasing: output.text.bytes[$0]) })
    }
    if let failure { throw failure }
  }

  private func writeSection(for report: Report, in format: any SectionedFormat) throws -> Range<Int>? {
    guard report.hits.count <= Self.greatestHitCount else { return nil }
    let start = output.text.count
    try format.writeSection(for: report, to: output)
    return start..<output.text.count
  }
}
