import PlacesCommon
import PlacesDB

/// What is asked of a document besides its format.
package struct ReportLayout: Sendable {
  /// Of a terminal.
  package var width: Int?
  package var includesText = false
  /// Whether the reader may know what is saved.
  package var marksSaved = true
  /// The names of the user's own columns, if the answers are joined to them.
  var joinedColumns: [String]?
  /// What each row has in place of a format's usual columns or keys.
  var chosenFields: [Field]?
  var counts: CountLayout?

  /// The chosen fields, with the text at their end if that was asked for besides.
  var fields: [Field]? {
    chosenFields.map { includesText ? ($0 + Field.named("extract")).distinct(by: \.name) : $0 }
  }

  /// Whether a report without articles has a row.
  var keepsEmptyReports: Bool { joinedColumns != nil || counts != nil }

  private static let prefixForCollisions = "feed_"

  /// The user's columns, each under a name that differs in more than case from ours and from the others.
  func joinedNames(beside ours: [String]) -> [String] {
    let typed = (joinedColumns ?? []).enumerated().map { $1.isEmpty ? "column_\($0 + 1)" : $1.printable }
    let reserved = Set(ours)
    let wanted = Set(typed.map { $0.lowercased() })
    var taken = reserved
    return typed.map { name in
      if taken.insert(name.lowercased()).inserted { return name }
      let stem = reserved.contains(name.lowercased()) ? Self.prefixForCollisions + name : name
      var candidate = stem
      var number = 1
      while wanted.contains(candidate.lowercased()) || !taken.insert(candidate.lowercased()).inserted {
        number += 1
        candidate = "\(stem)_\(number)"
      }
      return candidate
    }
  }

  /// What to call the columns that follow the user's own.
  var lastNames: LastColumnNames {
    let taken = Set((joinedColumns ?? []).map { $0.lowercased() })
    func free(_ name: String) -> String { taken.contains(name) ? free("article_" + name) : name }
    return LastColumnNames(country: free("country"), region: free("region"), list: free("list"), note: free("note"))
  }

  /// A report's row as `name: value`, for the formats that people read.
  func joinedFacts(of report: Report) -> [String] { joinedFacts(of: report.row) }

  func joinedFacts(of row: FeedRow?) -> [String] {
    zip(joinedColumns ?? [], row?.cells ?? []).compactMap { name, cell in
      cell.text.flatMap { $0.isEmpty ? nil : "\(name): \($0)" }
    }
  }
}

/// Earlier releases left a column of the user's with one of these names alone, so here it is ours that gives way.
struct LastColumnNames {
  var country = "country"
  var region = "region"
  var list = "list"
  var note = "note"

  var all: [String] { [country, region, list, note] }
}
