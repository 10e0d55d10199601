import PlacesDB
import PlacesExport

extension AnyOption {
  package static let reportFormat = Option(
    "format", choices: ReportFormat.all(), named: \.name,
    ReportFormat.all().map(\.name).joined(separator: ", ") + " (default: table)")

  package static let join = Flag("join", "With a feed: carry its own columns along, and keep a row that has no article")

  package static let fields = Option<[String]>(
    "fields", .list(ReportFormat.fieldNames), "Only these columns or keys, in this order, such as title,wikidata,score",
    parseAll: { $0.listItems })

  package static let withText = Flag("with-text", "Add each article's stored introduction")

  package static let whereaboutsFormat = Option(
    "format", choices: WhereaboutsWriter.Format.allCases, named: \.rawValue, "How to print (default: table)")

  package static let overviewFormat = Option(
    "format", choices: OverviewFormat.allCases, named: \.rawValue, "How to print (default: table)")
}

extension ReportFormat {
  /// The format that the option names, or else the one that the file's extension does, or else the default. It
  /// has the fields that were chosen, or the question's counts.
  package static func chosen(
    by values: OptionValues, answering question: QueryOptions, for file: URL? = nil, tableWidth: Int? = nil,
    otherwise fallback: ReportFormat? = nil
  ) throws
    -> ReportFormat
  {
    var formats: [ReportFormat] { all(tableWidth: tableWidth) }
    let named = try values[.reportFormat].flatMap { chosen in formats.first { $0.name == chosen.name } }
    var format = try named ?? file.map { try suiting($0, among: formats) } ?? fallback ?? formats[0]
    if let names = try values[.fields] { format = try values.blaming(.fields) { try format.choosingFields(names) } }
    if let counting = question.counting {
      format = try values.blaming(.count) { try format.showing(counting, filter: question.filter) }
    }
    return values[.withText] ? format.includingText() : format
  }

  private static func suiting(_ file: URL, among formats: [ReportFormat]) throws -> ReportFormat {
    guard
      let suited = formats.first(where: { ([$0.name] + $0.otherExtensions).contains(file.pathExtension.lowercased()) })
    else {
      let names = formats.map(\.name).joined(separator: ", ")
      throw AnyOption.reportFormat.refusal("the name of \(file.lastPathComponent) tells no format; choose \(names)")
    }
    return suited
  }
}
