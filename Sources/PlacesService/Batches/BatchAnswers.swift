import PlacesCommon
import PlacesDB
import PlacesExport

/// An answer as columns of values, with what the user should know besides.
package struct ColumnAnswer {
  package let rowCount: Int
  package let columns: [FieldColumn]
  package var notices: [Notice] = []
  /// `nil` unless the answer is about one area.
  package var coverage: Coverage?

  package init(rowCount: Int, columns: [FieldColumn]) {
    self.rowCount = rowCount
    self.columns = columns
  }
}

extension QueryOptions {
  /// For the counts around each point of a batch.
  package static let batchCount: [AnyOption] = [.radii, .countedBy] + filters
  /// For the nearest article to each point of a batch.
  package static let batchNearest: [AnyOption] =
    [.radius, .sort.described(as: "", syntax: .choice(["distance", "here"]))] + filters
}

extension PointBatch {
  /// A row for each position: its counts if the options ask for those, and otherwise its first article.
  package func answer(
    _ options: QueryOptions, in database: PlacesDatabase, format: ReportFormat, until cancellation: Cancellation
  ) throws -> ColumnAnswer {
    let optionNotices = try OptionNotices(for: options, includingText: format.layout.includesText, in: database)
    // A filter that is refused must be refused without a position too.
    _ = try cancellation.run { try options.answers(around: [], in: database) }
    let table = ColumnTable(forBatchIn: format)
    table.appendUnknown(count: rowCount)
    let gaps = Locked(BatchGaps())
    try forEachRun(until: cancellation) { points in
      let found = try options.answers(around: points.map(\.position), in: database)
      let part = ColumnTable(forBatchIn: format)
      try part.append(found, for: points, from: database)
      gaps.withLock { $0.add(found.answers, for: points) }
      return part
    } receive: { part, points in
      table.place(part, of: points)
    }
    var answer = ColumnAnswer(rowCount: rowCount, columns: table.columns)
    answer.notices = optionNotices.unknownWikis + optionNotices.hints(articleCount: rowCount)
    var passedOver = PassedOverNotice()
    for position in firstPositions { passedOver.add(options.query(near: position)) }
    answer.notices += try passedOver.notices(in: database)
    if !options.filter.keepsToLists { answer.notices += gaps.withLock { $0.notices(among: rowCount) } }
    return answer
  }

  /// The country and the region of each position.
  package func whereabouts(until cancellation: Cancellation) throws -> ColumnAnswer {
    let all = Locked([Whereabouts?](repeating: nil, count: rowCount))
    try forEachRun(until: cancellation) { points in
      points.map { Whereabouts(of: $0.position) }
    } receive: { found, points in
      all.withLock { for (whereabouts, point) in zip(found, points) { $0[point.index] = whereabouts } }
    }
    func column(_ name: String, _ text: (Whereabouts) -> String?) -> FieldColumn {
      FieldColumn(name: name, values: .texts(all.withLock { $0.map { $0.flatMap(text) } }))
    }
    let columns = [
      column("country") { $0.country?.code }, column("region") { $0.region?.code },
      column("country_name") { $0.country?.name }, column("region_name") { $0.region?.name },
    ]
    return ColumnAnswer(rowCount: rowCount, columns: columns)
  }
}

/// The points of a batch around which not all was fetched.
private struct BatchGaps {
  private var count = 0
  private var first: BatchPoint?

  mutating func add(_ answers: [PointAnswer], for points: ArraySlice<BatchPoint>) {
    for (answer, point) in zip(answers, points) where answer.coverage == .partial || answer.coverage == .none {
      count += 1
      if point.index < first?.index ?? .max { first = point }
    }
  }

  func notices(among total: Int) -> [Notice] {
    guard let first else { return [] }
    let share = "\(count.grouped) of \(total.counting("place")) (the first: \(first.position), at index \(first.index))"
    return [Notice("Not all was fetched around \(share). Articles may be missing there.")]
  }
}
