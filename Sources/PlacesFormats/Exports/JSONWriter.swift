import PlacesDB

extension ReportFormat {
  /// One object to a line for each report. Unknown values are `null`; fields may be added, and never change.
  public static let json = ReportFormat("json", mediaType: "application/json", sections: JSONWriter())
}

private struct JSONWriter: SectionedFormat {
  func writeSection(for report: Report, to output: Output) throws {
    let text = output.text
    var answer = JSONObject(in: text)
    answer.add(
      "origin", report.origin,
      appending: { location in
        var origin = JSONObject(in: text)
        origin.add("name", location.name)
        origin.add("lat", location.coordinate.latitude)
        origin.add("lon", location.coordinate.longitude)
        origin.close()
      })
    answer.add("radius_m", report.radius?.meters.rounded(decimals: 6))
    answer.add("coverage", report.coverage.rawValue)
    answer.begin("articles")
    text.append(ascii: "[")
    try report.forEachHit { rank, hit in
      if rank > report.firstRank { text.append(literal: ", ") }
      var article = JSONObject(in: text)
      report.addMembers(of: hit, to: &article, using: output.scratch)
      article.close()
      try output.flushIfFull()
    }
    text.append(ascii: "]")
    let credits = report.hits.wikis.map(\.credit)
    answer.add("licence", credits.isEmpty ? nil : credits.joined(separator: " "))
    answer.close()
    text.append(ascii: "\n")
  }
}

extension Report {
  func addMembers(of hit: ArticleHit, to object: inout JSONObject, using scratch: TextBuffer) {
    let text = object.text
    let article = hit.article
    let title = article.title
    let wiki = article.storedWiki
    let numbers = article.numbers
    let links = ArticleLinks(title: title, wiki: wiki, in: scratch)
    object.add("wiki", wiki.wiki.name)
    object.add("page_id", numbers.pageID)
    object.add("title", title)
    object.add("lat", article.coordinate.latitude)
    object.add("lon", article.coordinate.longitude)
    object.add("distance_m", meters: hit.distance)
    object.add("description", article.description)
    object.add("type", article.type)
    object.add("links", numbers.links)
    object.add("url", links.page, appending: text.append(jsonString:))
    object.add("app_url", links, quoting: { $0.appendAppLink(to: text) })
    object.add("thumbnail_url", article.thumbnailAddress)
    object.add("geo_uri", article.coordinate, quoting: { $0.appendGeoURI(to: text) })
    object.add("dim_m", meters: article.dim)
    object.add("popularity", numbers.popularity)
    object.add("languages", numbers.languages)
    object.add("length", numbers.length)
    object.add(
      "wikidata", numbers.wikidata,
      quoting: { number in
        text.append(ascii: "Q")
        text.append(number)
      })
    object.add("fetched_at", numbers.fetchedAt, quoting: { text.append($0) })
    object.add("sample", wiki.isSample)
    object.add("kind", article.kind?.rawValue)
    if let distanceAlong = hit.distanceAlong { object.add("along_m", meters: distanceAlong) }
    if let cluster = hit.cluster {
      object.add("count", cluster.count)
      object.add("count_capped", cluster.isCountCapped)
      object.add("cell", JSON(cluster.cell.edges))
    }
    if let page { object.add("other_names", JSON(strings: page.otherNames)) }
    let content = content(of: article)
    if let introduction = content?.introduction { object.add("extract", introduction) }
    if let picture = content?.picture {
      let credit: JSON.Members = [
        "author": JSON(picture.author), "licence": JSON(picture.licence),
        "file_page": JSON(picture.filePage?.absoluteString), "licence_url": JSON(picture.licenceURL?.absoluteString),
      ]
      object.add("picture", JSON(credit))
    }
  }
}
