import PlacesDB

extension ReportFormat {
  /// Columns for reading, fitted to a terminal's width if one is given.
  public static func table(width: Int? = nil) -> ReportFormat {
    ReportFormat("table") { reports in
      let credits = reports.credits.map { $0.printable.wrapped(to: width) + "\n" }.joined()
      return (reports.map { $0.table(width: width) } + (credits.isEmpty ? [] : [credits])).joined(separator: "\n")
    }
  }
}

extension Report {
  fileprivate func table(width: Int?) -> String {
    let title = heading.printable.wrapped(to: width) + "\n"
    guard !entries.isEmpty else { return title + "No articles.\n" }
    let showsWiki = entries.contains { $0.article.wiki.name != entries[0].article.wiki.name }
    let rows = entries.enumerated().map { index, entry -> [String?] in
      let compass = origin == nil ? "" : " " + ((direction(of: entry) ?? "") + "  ").prefix(2)
      let position = entry.article.coordinate
      return [
        String(index + 1), entry.article.title, showsWiki ? entry.article.wiki.name : nil,
        entry.distance.map { "\($0)\(compass)" },
        entry.distanceAlong?.kilometerMark, entry.pin?.countText,
        entry.distance == nil
          ? "\(position.latitude.plainText(decimals: 4)), \(position.longitude.plainText(decimals: 4))" : nil,
        entry.article.description ?? entry.article.type,
      ]
    }
    let columns: [(String, TextGrid.Style)] = [
      ("#", .right), ("Title", .elastic), ("Wiki", .left), ("Distance", .right), ("Km", .right), ("Articles", .right),
      ("Position", .left), ("Description", .elastic),
    ]
    return title + TextGrid(columns: columns, rows: rows).render(width: width)
  }
}

extension Distance {
  /// Kilometres with one decimal, as on a marker beside a path.
  var kilometerMark: String {
    let tenths = Int((min(meters, 1e15) / 100).rounded())
    return "\(tenths / 10).\(tenths % 10)"
  }
}
