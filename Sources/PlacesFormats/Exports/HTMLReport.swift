import Foundation
import PlacesDB

extension ReportFormat {
  /// One self-contained page with a map and a card for each article. It runs no script and makes no request.
  public static let html = ReportFormat("html") { reports in
    """
    <!DOCTYPE html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <link rel="icon" href="data:,">
    <title>\(reports.title.markupEscaped)</title>
    <style>
    \(pageStyle)
    </style>
    </head>
    <body>
    <main>
    <h1>\(reports.title.markupEscaped)</h1>
    \(reports.enumerated().map { $1.section(id: "s\($0 + 1)", isAlone: reports.count == 1) }.joined())
    </main>
    <footer>\(reports.credits.map { "<p>\(linkingAddresses(in: $0))</p>" }.joined())</footer>
    </body>
    </html>

    """
  }
}

extension Report {
  fileprivate func section(id: String, isAlone: Bool) -> String {
    let isSample = entries.contains(where: \.article.isSample)
    let notices = [isSample ? Article.sampleNotice : nil, coverageNotice, entries.isEmpty ? "No articles." : nil]
    let head =
      (isAlone ? "" : "<h2>\(heading.markupEscaped)</h2>\n")
      + notices.compactMap { $0.map { "<p class=\"notice\">\($0)</p>\n" } }.joined()
    guard !entries.isEmpty else { return "<section>\(head)</section>\n" }
    let cards = entries.indices.map { card(at: $0, section: id, heading: isAlone ? "h2" : "h3") }
    return """
      <section>
      \(head)<a class="skip" href="#\(id)-1">Skip the map</a>
      <div class="columns">
      <div class="map" id="\(id)-map">\(MapDrawing(self, cardPrefix: id).svg)</div>
      <ol class="cards">
      \(cards.joined())</ol>
      </div>
      </section>

      """
  }

  private func card(at index: Int, section: String, heading: String) -> String {
    let entry = entries[index]
    let article = entries[index].article
    let title = article.title.markupEscaped
    let language = article.wiki.languageAttribute
    let facts = [
      entry.distanceAlong.map { "km \($0.kilometerMark)" },
      entry.distance.map { "\($0) " + (route == nil ? direction(of: entry) ?? "" : "from the route") },
      entry.pin.map { "\($0.countText) here" }, article.type,
    ]
    let links = [
      (article.address.webAddress, "Article"), (article.appAddress, "Wikipedia app"), (article.geoURI, "Map app"),
      ("#\(section)-pin-\(index + 1)", "Pin"),
    ].compactMap { address, label in
      address.map { "<a href=\"\($0.markupEscaped)\" aria-label=\"\(label): \(title)\">\(label)</a>" }
    }
    let paragraphs = entry.introduction?.split(whereSeparator: \.isNewline).map(String.init).map {
      "<p dir=\"auto\"\(language)>\($0.markupEscaped)</p>"
    }
    return """
      <li class="card" id="\(section)-\(index + 1)" tabindex="-1">\(entry.picture.map { figure($0, of: title) } ?? "")
      <\(heading)><span class="number">\(index + 1)</span> <bdi\(language)>\(title)</bdi></\(heading)>
      <p class="facts">\(facts.compactMap { $0?.markupEscaped }.joined(separator: " · "))</p>
      \(article.description.map { "<p class=\"description\" dir=\"auto\"\(language)>\($0.markupEscaped)</p>" } ?? "")\
      \(paragraphs?.joined() ?? "")
      <p class="links">\(links.joined(separator: " "))</p></li>

      """
  }

  private func figure(_ picture: Picture, of title: String) -> String {
    let credit = [picture.author, picture.licence].compactMap { $0?.markupEscaped }.joined(separator: ", ")
    let caption = picture.filePage?.absoluteString.webAddress.map {
      "<a href=\"\($0.markupEscaped)\">\(credit.isEmpty ? "Source and licence" : credit)</a>"
    }
    let source = "data:\(picture.mediaType.markupEscaped);base64,\(picture.data.base64EncodedString())"
    return
      "<figure><img src=\"\(source)\" alt=\"Picture of \(title)\"><figcaption>\(caption ?? credit)</figcaption></figure>"
  }
}

extension Wiki {
  /// Tells a screen reader which voice to use, where the wiki's name is a language code.
  fileprivate var languageAttribute: String {
    let code = String(name.prefix { $0 != "-" })
    return host.hasPrefix(code + ".wik") && (2...3).contains(code.count) ? " lang=\"\(code.markupEscaped)\"" : ""
  }
}

private func linkingAddresses(in text: String) -> String {
  text.split(separator: " ").map(String.init).map { word in
    word.webAddress.map { "<a href=\"\($0.markupEscaped)\">\($0.markupEscaped)</a>" } ?? word.markupEscaped
  }.joined(separator: " ")
}
