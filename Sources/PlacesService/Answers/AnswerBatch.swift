import PlacesDB
import PlacesExport
import PlacesParsing

/// The answers around some places, written out as far as one thread can by itself.
struct AnswerBatch {
  struct Answer {
    let report: Report
    /// Where its section is among the batch's bytes, if it has been written.
    fileprivate let section: Range<Int>?
  }

  /// About a megabyte of JSON. A longer answer is left for the document's own writer, which streams it.
  static let maximumHitCount = 1000

  private let output = Output.memory()
  private var answers: [Answer] = []
  /// What kept it from answering for the rest of the places.
  private(set) var failure: (any Error)?

  init(
    around origins: [Origin], options: QueryOptions, notices: OptionNotices, in database: PlacesDatabase,
    format: ReportFormat
  ) {
    answers.reserveCapacity(origins.count)
    let sections = format.sections
    do {
      // The lock is free again while they are written, which is when a waiting writer gets its turn.
      let queries = origins.compactMap { $0.location.map { options.query(near: $0.coordinate) } }
      let results = try database.results(of: queries)
      var next = 0
      for origin in origins {
        guard let location = origin.location else {
          try add(Report(unplaced: origin.row), in: sections)
          continue
        }
        let result = try results[next].get()
        next += 1
        var report = Report(result, named: location.name, row: origin.row)
        format.prepare(&report, from: database)
        notices.add(to: &report, besides: origin.notices)
        report.gap = try database.gap(in: result)
        try add(report, in: sections)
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

  private mutating func add(_ report: consuming Report, in sections: (any SectionedFormat)?) throws {
    var section: Range<Int>?
    if let sections { section = try writeSection(for: report, in: sections) }
    answers.append(Answer(report: report, section: section))
  }

  private func writeSection(for report: Report, in format: any SectionedFormat) throws -> Range<Int>? {
    guard report.hits.count <= Self.maximumHitCount else { return nil }
    let start = output.text.count
    try format.writeSection(for: report, to: output)
    return start..<output.text.count
  }
}
