import PlacesDB

extension ReportFormat {
  /// One object to a line for each report. Unknown values are `null`; fields may be added, and never change.
  public static let json = ReportFormat("json", makeWriter: JSONWriter.init)
}

private struct JSONWriter: FormatWriter {
  let output: Output

  func write(_ report: Report) throws -> Int {
    let origin = report.origin.map { origin in
      JSON([
        "name": JSON(origin.name), "lat": JSON(origin.coordinate.latitude), "lon": JSON(origin.coordinate.longitude),
      ])
    }
    let head: JSON.Members = [
      "origin": origin ?? .null,
      "radius_m": JSON(report.radius?.meters.rounded(decimals: 6)),
      "coverage": JSON(report.coverage.rawValue),
    ]
    try output.write("{\(head), \"articles\": [")
    var separator = ""
    try report.hits.forEachHit { hit in
      try output.write(separator + JSON(report.jsonMembers(of: hit)).description)
      separator = ", "
    }
    let credits = report.hits.wikis.map(\.credit)
    try output.write("], \"licence\": \(JSON(credits.isEmpty ? nil : credits.joined(separator: " ")))}\n")
    return report.hits.count
  }

  func finish(_ summary: DocumentSummary) {}
}

extension Report {
  func jsonMembers(of hit: ArticleHit) -> JSON.Members {
    let article = hit.article
    var members: JSON.Members = [
      "wiki": JSON(article.wiki.name),
      "page_id": JSON(article.pageID),
      "title": JSON(article.title),
      "lat": JSON(article.coordinate.latitude),
      "lon": JSON(article.coordinate.longitude),
      "distance_m": JSON(meters: hit.distance),
      "description": JSON(article.description),
      "type": JSON(article.type),
      "links": JSON(article.links),
      "url": JSON(article.address),
      "app_url": JSON(article.appAddress),
      "thumbnail_url": JSON(article.thumbnailAddress),
      "geo_uri": JSON(article.geoURI),
      "dim_m": JSON(meters: article.dim),
      "popularity": JSON(article.popularity),
      "languages": JSON(article.languageCount),
      "length": JSON(article.length),
      "wikidata": JSON(article.wikidataID),
      "fetched_at": JSON(article.fetchedAt),
      "sample": JSON(article.isSample),
      "kind": JSON(article.kind?.rawValue),
    ]
    if let distanceAlong = hit.distanceAlong { members += ["along_m": JSON(meters: distanceAlong)] }
    if let cluster = hit.cluster {
      members += [
        "count": JSON(cluster.count), "count_capped": JSON(cluster.isCountCapped), "cell": JSON(cluster.cell.edges),
      ]
    }
    if let page { members += ["other_names": JSON(page.otherNames.map { JSON($0) })] }
    let content = content(of: article)
    if let introduction = content?.introduction { members += ["extract": JSON(introduction)] }
    if let picture = content?.picture {
      let credit: JSON.Members = [
        "author": JSON(picture.author), "licence": JSON(picture.licence),
        "file_page": JSON(picture.filePage?.absoluteString), "licence_url": JSON(picture.licenceURL?.absoluteString),
      ]
      members += ["picture": JSON(credit)]
    }
    return members
  }
}
