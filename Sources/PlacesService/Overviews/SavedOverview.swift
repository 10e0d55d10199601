import PlacesCommon
import PlacesDB
import PlacesExport

/// The saved list.
package struct SavedOverview: Overview {
  package let entries: [SavedArticle]
  /// One for each entry, if they were asked for.
  private var introductions: [String?]?
  private let wikis: [Wiki]

  /// No languages means all of them.
  package init(_ database: PlacesDatabase, languages: [String], includesText: Bool = false) throws {
    entries = try database.savedArticles(in: languages)
    wikis = try database.wikis()
    if includesText { introductions = try entries.map { try $0.article.flatMap(database.introduction) } }
  }

  /// In the order saved. An article that has vanished is there with what is remembered of it.
  var report: Report {
    let articles = entries.map { entry in
      entry.article
        ?? Article(
          title: entry.title, coordinate: entry.coordinate,
          wiki: wikis.first { $0.name == entry.wikiName } ?? Wiki(language: "en"), pageID: entry.pageID,
          description: "Vanished from the wiki")
    }
    return Report(listing: articles.map { ArticleHit(article: $0, isSaved: true) }, heading: "Saved articles")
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
        "url": JSON(entry.article?.address),
        "saved_at": JSON(entry.savedAt),
        "vanished": JSON(entry.article == nil),
        "sample": JSON(entry.article?.isSample == true),
        "kind": JSON(entry.article?.kind?.rawValue),
        "wikidata": JSON(entry.article?.wikidataID),
        "country": JSON(whereabouts.country?.code),
        "region": JSON(whereabouts.region?.code),
      ]
      members.add("extract", introductions.map { JSON($0[index]) })
      return JSON(members)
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
    let texts = zip(entries, introductions ?? []).compactMap { entry, text in
      text.map { "\n\(entry.title.printable)\n\($0.indentedParagraphs(width: width))" }
    }
    return grid.render(rows, width: width) + texts.joined() + (hasSample ? "\n\(StoredWiki.sampleNotice)\n" : "")
  }
}
