import PlacesCommon
import PlacesDB

/// All that is known of one article, for reading on a terminal.
struct ArticlePage {
  private static let widestParagraph = 100

  let article: Article
  let otherNames: [String]
  let content: Report.Content?
  /// One for each of the user's lists that it is on.
  let entries: [SavedArticle]

  func text(width: Int?) -> String {
    func paragraph(_ text: String) -> String {
      text.printable.wrapped(to: width.map { min($0, Self.widestParagraph) })
    }
    let heading = [article.title, article.description].compactMap { $0.map(paragraph) }.joined(separator: "\n")
    let introduction = content?.introduction?.paragraphs.map(paragraph) ?? []
    return ([heading] + introduction + [facts.text()]).joined(separator: "\n\n") + "\n"
  }

  private var facts: FactList {
    let picture = content?.picture
    let notes = entries.compactMap(\.note)
    let pictureCredit = picture.map {
      [$0.author, $0.licence, $0.licenceURL?.absoluteString, $0.filePage?.absoluteString].compactMap { $0 }
    }
    return [
      "Also called": otherNames.isEmpty ? nil : otherNames.joined(separator: "; "),
      "Position": article.coordinate.description,
      "In": article.whereabouts.phrase,
      "Kind": article.kind?.rawValue,
      "Type": article.type,
      "Size": article.dim?.description,
      "Wiki": article.wiki.name,
      "Page id": article.pageID?.description,
      "Wikidata": article.wikidataID,
      "Links": article.links?.grouped,
      "Popularity": article.popularity?.plainText,
      "Languages": article.languageCount?.counting("other"),
      "Length": article.length?.counting("byte"),
      "Score": article.score.plainText(decimals: 2),
      "Fetched": article.fetchedAt?.minuteText,
      "Saved": entries.map(\.savedAt).min()?.minuteText,
      "Lists": entries.isEmpty ? nil : entries.map(\.list).joined(separator: "; "),
      "Note": notes.isEmpty ? nil : notes.joined(separator: "; "),
      "Web": article.hasPage ? article.address : nil,
      "App": article.hasPage ? article.appAddress : nil,
      "Map": article.geoURI,
      "Picture": article.thumbnailAddress ?? article.record.image,
      "Stored": picture.map { "\($0.mediaType), \($0.data.count.counting("byte"))" },
      "Credit": pictureCredit?.joined(separator: ", "),
    ]
  }
}
