import PlacesDB

extension ReportFormat {
  /// One object to a line for each report. Unknown values are `null`; fields may be added, and never change.
  public static let json = ReportFormat("json") { $0.map { "\($0.json)\n" }.joined() }

  /// A GeoJSON feature collection of points.
  public static let geoJSON = ReportFormat("geojson") { reports in
    let features = reports.flatMap { report in
      report.entries.enumerated().map { index, entry in
        let position = JSON([JSON(entry.article.coordinate.longitude), JSON(entry.article.coordinate.latitude)])
        let context = [
          ("name", JSON(entry.article.title)), ("rank", JSON(index + 1)), ("origin", JSON(report.origin?.description)),
        ]
        return JSON(fields: [
          ("type", JSON("Feature")), ("geometry", JSON(fields: [("type", JSON("Point")), ("coordinates", position)])),
          ("properties", JSON(fields: context + entry.fields + [("coverage", JSON(report.coverage.rawValue))])),
        ])
      }
    }
    return
      "{\"type\": \"FeatureCollection\", \"licence\": \(JSON(reports.credits.joined(separator: " "))), \"features\": [\n"
      + features.map(\.description).joined(separator: ",\n") + "\n]}\n"
  }
}

extension Report {
  fileprivate var json: JSON {
    let origin = origin.map {
      [("name", JSON($0.name)), ("lat", JSON($0.coordinate.latitude)), ("lon", JSON($0.coordinate.longitude))]
    }
    let credits = [self].credits
    return JSON(fields: [
      ("origin", JSON(fields: origin)), ("radius_m", JSON(radius?.meters.rounded(decimals: 6))),
      ("coverage", JSON(coverage.rawValue)),
      ("articles", JSON(entries.map { JSON(fields: $0.fields) })),
      ("licence", JSON(credits.isEmpty ? nil : credits.joined(separator: " "))),
    ])
  }
}

extension Report.Entry {
  fileprivate var fields: [(String, JSON)] {
    var fields = [
      ("wiki", JSON(article.wiki.name)), ("page_id", JSON(article.pageID)), ("title", JSON(article.title)),
      ("lat", JSON(article.coordinate.latitude)), ("lon", JSON(article.coordinate.longitude)),
      ("distance_m", JSON(meters: distance)), ("description", JSON(article.description)), ("type", JSON(article.type)),
      ("links", JSON(article.links)), ("url", JSON(article.address)), ("app_url", JSON(article.appAddress)),
      ("thumbnail_url", JSON(article.record.thumbnail)), ("geo_uri", JSON(article.geoURI)),
      ("dim_m", JSON(meters: article.dim)),
      ("popularity", JSON(article.popularity)), ("languages", JSON(article.languageCount)),
      ("length", JSON(article.length)),
      ("wikidata", JSON(article.wikidataID)), ("fetched_at", JSON(article.fetchedAt)),
      ("sample", JSON(article.isSample)),
    ]
    if let distanceAlong { fields.append(("along_m", JSON(meters: distanceAlong))) }
    if let pin {
      let cell = JSON([pin.cell.west, pin.cell.south, pin.cell.east, pin.cell.north].map { JSON($0) })
      fields += [("count", JSON(pin.count)), ("count_capped", JSON(pin.isCountCapped)), ("cell", cell)]
    }
    if let introduction { fields.append(("extract", JSON(introduction))) }
    if let picture {
      let credit = [
        ("author", picture.author), ("licence", picture.licence), ("file_page", picture.filePage?.absoluteString),
      ]
      fields.append(("picture", JSON(fields: credit.map { ($0, JSON($1)) })))
    }
    return fields
  }
}
