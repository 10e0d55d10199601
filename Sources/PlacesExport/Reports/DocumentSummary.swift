import PlacesDB

/// What a document says about all of its reports together. It stays small however many there are.
package struct DocumentSummary {
  package private(set) var reportCount = 0
  /// The notice of each wiki that is shown.
  private(set) var credits: [String] = []
  /// What whoever asked should know, such as how a name was taken. They are known only when the document ends.
  var questionNotices: [Notice] = []
  private var firstHeading: () -> String = { "" }
  private var wikiNames: Set<String> = []
  private var coverages: Set<Coverage> = []
  /// Whether the reports are the user's lists, and not answers.
  package private(set) var isOfLists = false

  /// `nil` unless all the reports have the same.
  package var coverage: Coverage? { coverages.count == 1 ? coverages.first : nil }

  var title: String {
    reportCount == 1 ? firstHeading() : isOfLists ? "Saved articles" : "Articles near \(reportCount.counting("place"))"
  }
  var notices: String { (credits + coverages.compactMap(\.notice).sorted()).joined(separator: " ") }

  mutating func add(_ report: Report) {
    if reportCount == 0 { firstHeading = report.makeHeading }
    reportCount += 1
    isOfLists = report.isList
    coverages.insert(report.coverage)
    for wiki in report.hits.wikis where wikiNames.insert(wiki.name).inserted { credits.append(wiki.credit) }
  }
}
