import PlacesCommon
import PlacesDB

/// How a document shows counts in place of articles.
struct CountLayout: Sendable {
  /// What stands for a kind's name where articles have none.
  private static let noKind = "none"
  private static let unitsByPreference: [Distance.Unit] = [.kilometer, .mile, .meter, .foot]

  /// If no radius was given, there is one count, of the question's own area.
  private let radii: [Distance?]
  /// The kinds that can have articles, or none if the counts are not by kind.
  private let kinds: [ArticleKind?]

  init(_ counting: Counting, filter: Filter) {
    radii = counting.radii.isEmpty ? [nil] : counting.radii
    kinds = counting.isByKind ? filter.passingKinds : []
  }

  var fields: [Field] { Field.named("origin origin_row origin_lat origin_lon coverage") + countFields }

  /// For each radius, `count_500m`, `museum_500m` and so on.
  var countFields: [Field] {
    radii.enumerated().flatMap { index, radius in
      let ending = radius.map { "_" + Self.label(of: $0) } ?? ""
      let byKind = kinds.map { kind in
        Field(Self.name(of: kind) + ending, .integer { $0.report.counts?[index][kind] })
      }
      return [Field("count" + ending, .integer { $0.report.counts?[index].total })] + byKind
    }
  }

  /// A kind without articles is left out. An entry of a feed that has no position has no counts.
  func json(of report: Report) -> JSON {
    guard let counts = report.counts else { return .null }
    let objects = zip(radii, counts).map { radius, count in
      let meters = (radius ?? report.radius)?.meters.rounded(decimals: 6)
      var members: JSON.Members = ["radius_m": JSON(meters), "count": JSON(count.total)]
      var byKind: JSON.Members = [:]
      for kind in kinds where count[kind] > 0 { byKind.add(Self.name(of: kind), JSON(count[kind])) }
      members.add("kinds", kinds.isEmpty ? nil : JSON(byKind))
      return JSON(members)
    }
    return JSON(objects)
  }

  /// A column for each radius, and a row for each kind that has articles.
  func table(of report: Report, width: Int?) -> String {
    guard let counts = report.counts else { return "" }
    let headings = radii.map { $0.map { "Within " + Self.label(of: $0) } ?? "Articles" }
    let grid = TextGrid(headings: ["Kind"] + headings, styles: [.left] + headings.map { _ in .right })
    let byKind = kinds.filter { kind in counts.contains { $0[kind] > 0 } }.map { kind in
      [Self.name(of: kind)] + counts.map { $0[kind].grouped }
    }
    let totals: [String?] = [kinds.isEmpty ? nil : "all"] + counts.map(\.total.grouped)
    return grid.render(byKind + [totals], width: width)
  }

  private static func name(of kind: ArticleKind?) -> String { kind?.rawValue ?? noKind }

  /// `2km`, `1mi`, `1500m` or `800ft`: in the first unit that needs no decimal point, which SQL would have to quote.
  /// It is not rounded, so that no two columns have one name.
  private static func label(of radius: Distance) -> String {
    let meters = radius.meters.rounded(decimals: 6)
    for unit in unitsByPreference {
      let count = (meters / unit.meters).rounded()
      if count > 0, (count * unit.meters).rounded(decimals: 6) == meters { return count.plainText + unit.rawValue }
    }
    return meters.plainText + "m"
  }
}

extension ArticleCount {
  fileprivate subscript(kind: ArticleKind?) -> Int { kind.map { kinds[$0] ?? 0 } ?? withoutKind }
}

extension ReportFormat {
  /// This format for answers that are counts. Throws if it has no columns.
  package func showing(_ counting: Counting, filter: Filter) throws -> ReportFormat {
    try checkHasColumns(for: "counts")
    var format = self
    format.layout.counts = CountLayout(counting, filter: filter)
    format.layout.chosenFields = format.layout.counts?.fields
    return format
  }
}
