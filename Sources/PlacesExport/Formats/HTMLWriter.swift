import PlacesDB

extension ReportFormat {
  /// One self-contained page with a map and a card for each article. It runs no script and makes no request.
  public static let html = ReportFormat(
    "html", mediaType: "text/html", otherExtensions: ["htm"], showsPictures: true, sizeLimit: 10_000
  ) {
    HTMLWriter(output: $0, layout: $1)
  }
}

/// Writes an HTML page. The reports are kept to the end, since the headings depend on how many there are.
private struct HTMLWriter: FormatWriter {
  let output: Output
  let layout: ReportLayout
  var reports: [Report] = []

  mutating func write(_ report: Report) -> Int {
    reports.append(report)
    return report.hits.count
  }

  func finish(_ summary: DocumentSummary) throws {
    try output.write(opening(title: summary.title.markupEscaped))
    for (index, report) in reports.enumerated() {
      try output.write(
        report.section(id: "s\(index + 1)", isAlone: reports.count == 1, facts: layout.joinedFacts(of: report)))
    }
    let credits = summary.credits.map { "<p>\(linkingAddresses(in: $0))</p>" }
    try output.write("\n</main>\n<footer>\(credits.joined())</footer>\n</body>\n</html>\n")
  }

  private func opening(title: String) -> String {
    """
    <!DOCTYPE html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <link rel="icon" href="data:,">
    <title>\(title)</title>
    <style>
    \(pageStyle)
    </style>
    </head>
    <body>
    <main>
    <h1>\(title)</h1>

    """
  }
}

extension Report {
  fileprivate func section(id: String, isAlone: Bool, facts: [String]) throws -> String {
    let hits = try hits.loaded()
    let isSample = hits.contains(where: \.article.isSample)
    let notices = [isSample ? StoredWiki.sampleNotice : nil, coverage.notice, hits.isEmpty ? "No articles." : nil]
    let head =
      (isAlone ? "" : "<h2>\(heading.markupEscaped)</h2>\n")
      + (facts.isEmpty ? "" : "<p class=\"facts\">\(facts.map(\.markupEscaped).joined(separator: " · "))</p>\n")
      + notices.compactMap { $0.map { "<p class=\"notice\">\($0)</p>\n" } }.joined()
    guard !hits.isEmpty else { return "<section>\(head)</section>\n" }
    let cards = try hits.indices.map {
      try card(of: hits[$0], number: firstRank + $0, section: id, heading: isAlone ? "h2" : "h3")
    }
    return """
      <section>
      \(head)<a class="skip" href="#\(id)-\(firstRank)">Skip the map</a>
      <div class="columns">
      <div class="map" id="\(id)-map">\(MapDrawing(self, hits: hits, cardPrefix: id).svg)</div>
      <ol class="cards">
      \(cards.joined())</ol>
      </div>
      </section>

      """
  }

  private func card(of hit: ArticleHit, number: Int, section: String, heading: String) throws -> String {
    let article = hit.article
    let picture = try picture(of: article)
    let title = article.title.markupEscaped
    // It tells a screen reader which voice to use.
    let language = article.wiki.language.map { " lang=\"\($0.markupEscaped)\"" } ?? ""
    let facts = [
      hit.distanceAlong.map { "km \($0.kilometerMark)" },
      hit.distance.map { "\($0) " + (hit.distanceAlong == nil ? direction(of: hit) ?? "" : "from the route") },
      hit.cluster.map { "\($0.countText) here" }, article.kind?.rawValue ?? article.type,
      isSaved(hit) == true ? "★ \(mark(of: hit)?.list ?? "Saved")" : nil,
    ]
    func link(_ label: String, to address: String?) -> String? {
      address.map { "<a href=\"\($0.markupEscaped)\" aria-label=\"\(label): \(title)\">\(label)</a>" }
    }
    let hasPage = mark(of: hit)?.isOwnPlace != true
    let note = mark(of: hit)?.note?.paragraphs.map { "<p class=\"note\" dir=\"auto\"><em>\($0.markupEscaped)</em></p>" }
    let links = [
      link("Article", to: hasPage ? article.address.webAddress : nil),
      link("Wikipedia app", to: hasPage ? article.appAddress : nil),
      link("Map app", to: article.geoURI), link("Pin", to: "#\(section)-pin-\(number)"),
    ].compactMap { $0 }
    let paragraphs = try introduction(of: article)?.paragraphs.map {
      "<p dir=\"auto\"\(language)>\($0.markupEscaped)</p>"
    }
    return """
      <li class="card" id="\(section)-\(number)" tabindex="-1">\(picture.map { figure($0, of: title) } ?? "")
      <\(heading)><span class="number">\(number)</span> <bdi\(language)>\(title)</bdi></\(heading)>
      <p class="facts">\(facts.compactMap { $0?.markupEscaped }.joined(separator: " · "))</p>
      \(article.description.map { "<p class=\"description\" dir=\"auto\"\(language)>\($0.markupEscaped)</p>" } ?? "")\
      \(note?.joined() ?? "")\(paragraphs?.joined() ?? "")
      <p class="links">\(links.joined(separator: " "))</p></li>

      """
  }

  private func figure(_ picture: Picture, of title: String) -> String {
    let credit = [picture.author, picture.licence].compactMap { $0?.markupEscaped }.joined(separator: ", ")
    func link(_ text: String, to url: URL?) -> String? {
      url?.absoluteString.webAddress.map { "<a href=\"\($0.markupEscaped)\">\(text)</a>" }
    }
    let terms = link("terms", to: picture.licenceURL).map { " (\($0))" } ?? ""
    let caption = (link(credit.isEmpty ? "Source and licence" : credit, to: picture.filePage) ?? credit) + terms
    let source = "data:\(picture.mediaType.markupEscaped);base64,\(picture.data.base64EncodedString())"
    return
      "<figure><img src=\"\(source)\" alt=\"Picture of \(title)\"><figcaption>\(caption)</figcaption></figure>"
  }
}

private func linkingAddresses(in text: String) -> String {
  text.split(separator: " ").map(String.init).map { word in
    word.webAddress.map { "<a href=\"\($0.markupEscaped)\">\($0.markupEscaped)</a>" } ?? word.markupEscaped
  }.joined(separator: " ")
}
