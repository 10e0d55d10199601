import PlacesCommon
import PlacesDB
import PlacesExport

/// The entries of the user's lists.
package struct SavedOverview: Overview {
  package let entries: [SavedArticle]
  /// What JSON says of each entry in place of all that is known.
  var chosenFields: [JSON]?
  private let lists: [SavedList]
  /// One for each entry, if they were asked for.
  private var introductions: [String?]?
  private let wikis: [StoredWiki]

  /// No lists or no languages means all of them.
  package init(
    _ database: PlacesDatabase, lists names: [String] = [], languages: [String] = [], includesText: Bool = false
  )
    throws
  {
    entries = try database.savedArticles(on: names, in: languages)
    lists = try database.lists()
    wikis = try database.read { $0.wikis }
    if includesText { introductions = try entries.map { try $0.article.flatMap(database.introduction) } }
  }

  /// One for each list that has entries. An article that has vanished is there with what is remembered of it.
  var reports: [Report] {
    let byList = Dictionary(grouping: entries, by: \.list)
    let reports = lists.compactMap { list in
      byList[list.name].map {
        Report(listing: $0.compactMap(listed), heading: lists.count > 1 ? list.name : "Saved articles")
      }
    }
    return reports.isEmpty ? [Report(listing: [], heading: "Saved articles")] : reports
  }

  private func listed(_ entry: SavedArticle) -> (article: Article, mark: ListMark)? {
    let wiki = wikis.first { $0.name == entry.wikiName }
    let article = entry.article ?? wiki.map { entry.standIn(in: $0, description: "Vanished from the wiki") }
    return article.map { ($0, entry.mark) }
  }

  package var json: JSON {
    let articles = entries.enumerated().map { index, entry in
      let whereabouts = Whereabouts(of: entry.coordinate)
      var members: JSON.Members = [
        "wiki": JSON(entry.wikiName),
        "page_id": JSON(entry.pageID),
        "title": JSON(entry.title),
        "lat": JSON(entry.coordinate.latitude),
        "lon": JSON(entry.coordinate.longitude),
        "description": JSON(entry.article?.description),
        "url": JSON(entry.isOwnPlace ? nil : entry.article?.address),
        "saved_at": JSON(entry.savedAt),
        "vanished": JSON(entry.article == nil),
        "sample": JSON(entry.article?.isSample == true),
        "kind": JSON(entry.article?.kind?.rawValue),
        "wikidata": JSON(entry.article?.wikidataID),
        "country": JSON(whereabouts.country?.code),
        "region": JSON(whereabouts.region?.code),
        "list": JSON(entry.list),
        "note": JSON(entry.note),
        "own_place": JSON(entry.isOwnPlace),
      ]
      members.add("extract", introductions.map { JSON($0[index]) })
      return JSON(members)
    }
    return JSON(["articles": JSON(chosenFields ?? articles), "lists": lists.json])
  }

  package func text(width: Int?) -> String {
    guard !entries.isEmpty else { return "No articles are saved.\n" }
    let grid = TextGrid(columns: [
      "List": .left, "Title": .elastic, "Wiki": .left, "Position": .left, "Note": .elastic, "Description": .elastic,
    ])
    let rows = entries.map { entry in
      [
        lists.count > 1 ? entry.list : nil, entry.title, entry.isOwnPlace ? nil : entry.wikiName,
        entry.coordinate.description, entry.note, entry.article == nil ? "vanished" : entry.article?.description,
      ]
    }
    let hasSample = entries.contains { $0.article?.isSample == true }
    let texts = zip(entries, introductions ?? []).compactMap { entry, text in
      text.map { "\n\(entry.title.printable)\n\($0.indentedParagraphs(width: width))" }
    }
    return grid.render(rows, width: width) + texts.joined() + (hasSample ? "\n\(StoredWiki.sampleNotice)\n" : "")
  }
}
