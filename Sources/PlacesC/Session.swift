import PlacesDB
import PlacesExport
import PlacesService

extension AnyOption {
  fileprivate static let cache = Option.wholeNumber("cache", "The most megabytes to keep between calls")
}

/// An open database, and the calls that are made on it.
final class Session: Sendable {
  /// Enough for all of a million articles. Only what is read takes memory.
  private static let defaultCacheMegabytes = 256
  private static let maximumCacheMegabytes = 1_000_000

  private let database: PlacesDatabase

  init(path: String?, options: OptionList) throws {
    guard path != "" else { throw PlacesError(.invalidInput, "the path is empty") }
    let megabytes = try options.values(for: "open", taking: [.cache])[.cache] ?? Self.defaultCacheMegabytes
    var configuration = PlacesDatabase.Configuration()
    configuration.cacheBytes = min(megabytes, Self.maximumCacheMegabytes) * 1_000_000
    configuration.maximumReaderCount = max(
      configuration.maximumReaderCount, ProcessInfo.processInfo.activeProcessorCount)
    database = try PlacesDatabase(contentsOf: URL(filePath: path ?? DefaultPath.database), configuration: configuration)
  }

  func answer(_ question: Question, about subject: String?, options: OptionList) throws -> CAnswer {
    let values = try options.values(for: question.name, taking: question.options)
    let query = try QueryOptions(values)
    let table =
      values.has(.reportFormat)
      ? nil : ColumnTable(for: try Self.columnFormat(values, query, usualFields: question.fields(for: values)))
    let output = Output.memory()
    let writer = ReportWriter(try table?.format ?? .chosen(by: values, answering: query), output: output)
    var notices: [Notice] = []
    let responder = try Responder(query, database: database, writer: writer) { notices.append($0) }
    try question.ask(responder, subject, values)
    let closingNotices = try responder.finish()

    var answer = ColumnAnswer(rowCount: table?.rowCount ?? 0, columns: table?.columns ?? [])
    answer.notices = try formatNotices() + notices + closingNotices
    answer.coverage = writer.summary.coverage ?? .unknown
    return CAnswer(answer, document: table == nil ? output.text : nil)
  }

  func counts(around points: PointBatch, options: OptionList, until cancellation: Cancellation) throws -> CAnswer {
    var values = try options.values(for: "count", taking: QueryOptions.batchCount)
    guard values.has(.radius) else { throw AnyOption.radius.refusal("it is missing") }
    try values.set(.count, to: nil)
    return try answer(points, values, until: cancellation)
  }

  func nearest(to points: PointBatch, options: OptionList, until cancellation: Cancellation) throws -> CAnswer {
    var values = try options.values(for: "nearest", taking: QueryOptions.batchNearest + [.fields, .withText])
    if !values.has(.sort) { try values.set(.sort, to: PlacesQuery.Order.distance.name) }
    try values.set(.limit, to: "1")
    return try answer(points, values, until: cancellation)
  }

  private func answer(_ points: PointBatch, _ values: OptionValues, until cancellation: Cancellation) throws -> CAnswer
  {
    let query = try QueryOptions(values)
    let format = try Self.columnFormat(values, query, usualFields: Question.usualFields + ["distance_m"])
    var answer = try cancellation.run { try points.answer(query, in: database, format: format, until: cancellation) }
    answer.notices = try formatNotices() + answer.notices
    return CAnswer(answer)
  }

  private func formatNotices() throws -> [Notice] { try database.olderFormatNotice().map { [$0] } ?? [] }

  /// A format with the fields that were chosen, or the question's counts, or else the usual fields.
  private static func columnFormat(_ values: OptionValues, _ query: QueryOptions, usualFields: [String]) throws
    -> ReportFormat
  {
    let format = try ReportFormat.chosen(by: values, answering: query, otherwise: .csv)
    return format.hasChosenFields ? format : try format.choosingFields(usualFields)
  }
}
