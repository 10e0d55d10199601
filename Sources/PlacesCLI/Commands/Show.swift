import PlacesDB
import PlacesFormats

extension Command {
  static let show = Command(
    name: "show", operands: "TITLE", summary: "Print one article, with all that is known of it",
    details: "TITLE may also be the article's URL or its app link.",
    options: [Query.languageOption] + Query.outputOptions
  ) { invocation in
    let text = try invocation.requiredPhrase("the article's TITLE")
    let query = try Query(invocation)
    let article = try query.database.article(at: .article(typed: text), languages: query.filter.languages)
    if query.wantsPlainTable {
      try Terminal.print(try page(for: article, in: query.database))
    } else {
      let spot = Area.circle(around: article.coordinate, radius: try .meters(0))
      let answer = Answer(
        articles: [article], coverage: try query.database.coverage(of: spot, languages: [article.wiki.name]))
      try query.deliver([Report(answer, heading: article.title)], withContent: true)
    }
    return .done
  }

  private static func page(for article: Article, in database: PlacesDatabase) throws -> String {
    let picture = try database.picture(of: article)
    let facts: [(String, String?)] = [
      ("Position", article.coordinate.description), ("Type", article.type), ("Size", article.dim?.description),
      ("Wiki", article.wiki.name), ("Page id", article.pageID?.description), ("Wikidata", article.wikidataID),
      ("Links", article.links?.grouped), ("Popularity", article.popularity?.plainText),
      ("Languages", article.languageCount?.counting("other")), ("Length", article.length?.counting("byte")),
      ("Score", article.score.plainText(decimals: 2)), ("Fetched", article.fetchedAt?.minuteText),
      ("Saved", try database.savedArticles().first { $0.article?.id == article.id }?.savedAt.minuteText),
      ("Web", article.address), ("App", article.appAddress), ("Map", article.geoURI),
      ("Picture", article.record.thumbnail ?? article.record.image),
      ("Stored", picture.map { "\($0.mediaType), \($0.data.count.counting("byte"))" }),
      (
        "Credit",
        picture.map { [$0.author, $0.licence, $0.filePage?.absoluteString].compactMap { $0 }.joined(separator: ", ") }
      ),
    ]
    func paragraph(_ text: some StringProtocol) -> String {
      String(text).printable.wrapped(to: Terminal.width.map { min($0, 100) })
    }
    let heading = [article.title, article.description].compactMap { $0.map(paragraph) }.joined(separator: "\n")
    let introduction = try database.introduction(of: article)?.split(whereSeparator: \.isNewline).map(paragraph) ?? []
    return ([heading] + introduction + [labelled(facts), paragraph(article.credit)]).joined(separator: "\n\n") + "\n"
  }
}

extension Place {
  /// A link to an article, or else a title, even one that looks like a number.
  static func article(typed text: String) -> Place {
    if let place = try? Place(parsing: text), case .article = place.kind { return place }
    return Place(name: text)
  }
}

/// A line for each fact that has a value, with the values aligned.
func labelled(_ facts: [(label: String, value: String?)], indent: String = "") -> String {
  let width = (facts.map(\.label.count).max() ?? 0) + 2
  return facts.compactMap { label, value in
    value.map { indent + label + String(repeating: " ", count: width - label.count) + $0.printable }
  }.joined(separator: "\n")
}
