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
  /// What kept it from answering for the rest of the places.
  private(set) var failure: (any Error)?

  init(around origins: [Location], options: QueryOptions, in database: PlacesDatabase, format: ReportFormat) {
    answers.reserveCapacity(origins.count)
    do {
      // The lock is free again while they are written, which is when a waiting writer gets its turn.
      let results = try database.results(of: origins.map { options.query(near: $0.coordinate) })
      for (origin, outcome) in zip(origins, results) {
        let result = try outcome.get()
        let report = Report(result, named: origin.name)
        let section = try format.sections.flatMap { try writeSection(for: report, in: $0) }
        answers.append(Answer(report: report, gap: try database.gap(in: result), section: section))
      }
    } catch {
      failure = error
    }
  }

  func forEachAnswer(_ body: (Answer, _ section: UnsafeRawBufferPointer?) throws -> Void) throws {
    for answer in answers {
      try body(answer, answer.section.map { UnsafeRawBufferPointer(rebasing: output.text.bytes[$0]) })
    }
  }

  private func writeSection(for report: Report, in format: any SectionedFormat) throws -> Range<Int>? {
    guard report.hits.count <= Self.greatestHitCount else { return nil }
    let start = output.text.count
    try format.writeSection(for: report, to: output)
    return start..<output.text.count
  }
}
