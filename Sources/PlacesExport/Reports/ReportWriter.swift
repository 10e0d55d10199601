import PlacesDB

/// Writes answers to one document as they come, with little memory however many there are.
///
///     let writer = try ReportWriter(.geoJSON, to: file)
///     for stop in stops { try writer.write(answerTo: PlacesQuery(.circle(around: stop, radius: radius)), in: places) }
///     try writer.finish()
///
/// An HTML page is laid out in memory, and so is limited to 10,000 articles and as many answers.
public final class ReportWriter {
  /// How many articles the document has so far. Formats that give each once count it once.
  public private(set) var articleCount = 0
  package private(set) var summary = DocumentSummary()

  package private(set) var format: ReportFormat
  /// The most articles, and the most reports.
  package let sizeLimit: Int?
  private let output: Output
  /// The format's writer, made as late as can be, since a feed's columns are known only when it has been read from.
  private var writer: (any FormatWriter)?

  /// Starts a file, which appears only when ``finish()`` succeeds.
  public convenience init(_ format: ReportFormat, to file: URL) throws {
    try self.init(format, output: .file(at: file))
  }

  package convenience init(_ format: ReportFormat, output: Output) {
    self.init(format, output: output, sizeLimit: format.sizeLimit)
  }

  package init(_ format: ReportFormat, output: Output, sizeLimit: Int?) {
    self.format = format
    self.output = output
    self.sizeLimit = sizeLimit
  }

  /// Adds a report.
  public func write(_ report: Report) throws {
    try checkCapacity(for: report)
    try write(report, section: nil)
    try deliver()
  }

  /// Asks a question and adds its answer, of any length. `name` is what the user calls the place, the route or the box.
  ///
  /// - Returns: The answer's coverage.
  @discardableResult
  public func write(answerTo query: PlacesQuery, in database: PlacesDatabase, named name: String? = nil) throws
    -> Coverage
  {
    let result = try result(of: query, in: database)
    var report = Report(result, named: name)
    report.gap = try database.gap(in: result)
    try write(report, from: database)
    return result.coverage
  }

  /// Ends the document. Nothing may be added after this.
  public func finish() throws { try finish(notices: []) }

  /// A format that has a place for them ends with the notices.
  package func finish(notices: [Notice]) throws {
    summary.questionNotices = notices
    try start()
    try writer?.finish(summary)
    try output.finish()
  }

  /// Before any report.
  package func join(columns: [String]) { format.layout.joinedColumns = columns }

  /// Finds no more articles than it takes to tell whether the document has room for them.
  package func result(of query: PlacesQuery, in database: PlacesDatabase) throws -> QueryResult {
    var query = query
    // One more than fits is enough to refuse it.
    if let sizeLimit { query.limit = min(query.limit, sizeLimit - articleCount + 1) }
    return try database.result(of: query)
  }

  package func write(_ report: Report, from database: PlacesDatabase) throws {
    var report = report
    format.prepare(&report, from: database)
    try write(report)
  }

  /// For a list that has a table or JSON of its own, in place of a report.
  package func write(text: String, articleCount count: Int) throws {
    try output.write(text)
    articleCount += count
  }

  /// For a format without a limit. The bytes wait for ``deliver()``.
  package func write(_ report: Report, section: UnsafeRawBufferPointer?) throws {
    try start()
    articleCount += try writer?.write(report, section: section) ?? 0
    summary.add(report)
  }

  package func deliver() throws { try output.deliver() }

  private func start() throws { if writer == nil { writer = try format.makeWriter(output, format.layout) } }

  private func checkCapacity(for report: Report) throws {
    guard let sizeLimit, articleCount + report.hits.count > sizeLimit || summary.reportCount == sizeLimit else {
      return
    }
    let holder = format.sizeLimit == sizeLimit ? "the \(format.name) format" : "an answer"
    let reason = "\(holder) holds at most \(sizeLimit.counting("article")), for as many places"
    throw PlacesError(.limitExceeded, reason).suggesting(.askForFewer)
  }
}
