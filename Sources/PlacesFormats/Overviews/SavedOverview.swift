import PlacesDB

/// The saved list.
package struct SavedOverview: Overview {
  package let entries: [SavedArticle]

  /// No languages means all of them.
  package init(_ database: PlacesDatabase, languages: [String]) throws {
    entries = try database.savedArticles(in: languages)
  }

  package var json: JSON {
    let articles = entries.map { entry in
      JSON([
        "wiki": JSON(entry.wikiName),
        "page_id": JSON(entry.pageID),
        "title": JSON(entry.title),
        "lat": JSON(entry.coordinate.latitude),
        "lon": JSON(entry.coordinate.longitude),
        "description": JSON(entry.article?.description),
        "url": JSON(entry.article?.address),
        "saved_at": JSON(entry.savedAt),
        "vanished": JSON(entry.article == nil),
        "sample": JSON(entry.article?.isSample == true),
      ])
    }
    return JSON(["articles": JSON(articles)])
  }

  package func text(width: Int?) -> String {
    guard !entries.isEmpty else { return "No articles are saved.\n" }
    let grid = TextGrid(columns: [
      "Title": .elastic, "Wiki": .left, "Position": .left, "Note": .left, "Description": .elastic,
    ])
    let rows = entries.map { entry in
      [
        entry.title, entry.wikiName, entry.coordinate.description, entry.article == nil ? "vanished" : nil,
        entry.article?.description,
      ]
    }
    let hasSample = entries.contains { $0.article?.isSample == true }
    return grid.render(rows, width: width) + (hasSample ? "\n\(StoredWiki.sampleNotice)\n" : "")
  }
}
