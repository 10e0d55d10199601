import PlacesDB
import PlacesTestSupport

/// Seeded questions of every sort that the page puts to its source.
struct SourceQuestions {
  /// Gives each answer as text, without what only one of the sources can know. Distances stay numbers, since only the
  /// server rounds them.
  static let statements = """
    const { source } = await module("source.js");
    const row = (one) => [one.wiki, one.page_id, one.title, one.lat, one.lon, one.description, one.kind, one.has_picture];
    const answers = [];
    for (const { sort, query, gpx, key, compared } of input) {
      let found;
      let metersAlong = [];
      if (sort === "search") {
        found = (await source.matches(query)).articles.slice(0, compared).map(row);
      } else if (sort === "card") {
        found = [await source.card(key)];
      } else {
        const results = await source.results({ query, file: gpx && new File([gpx], "walk.gpx") });
        const listed = results.articles.map(row);
        metersAlong = results.articles.flatMap((one) => one.along_m ?? []);
        const pins = (results.pins ?? []).map((one) => [...row(one), one.count]);
        found = [...listed, ...pins, ...results.passed_over.map(row), ...(results.route?.waypoints ?? [])];
      }
      const text = JSON.stringify(found, (name, value) =>
        value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value);
      answers.push({ count: found.length, text, metersAlong });
    }
    return answers;
    """

  private(set) var all: [[String: Any]] = [["sort": "search", "query": ["q": "h"], "compared": 3]]

  init(about records: [ArticleRecord], count: Int) {
    var random = SeededRandom(seed: 26)
    let filters: [[String: Any]] = [
      [:], [:], ["sights": 1], ["kind": "transport,school"], ["lang": "da"], ["country": "NL", "sights": 1],
      ["saved": 1],
      ["saved": 1, "list": "Trip", "lang": "en"],
    ]
    for _ in 0..<count {
      let center = random.point(near: Shell.home, within: 7000)
      let reach = random.pick([0.004, 0.02, 0.1])
      let box =
        "\(center.longitude - reach),\(center.latitude - reach),\(center.longitude + reach),\(center.latitude + reach)"
      let position: [String: Any] = ["lat": center.latitude, "lon": center.longitude]
      let filter = random.pick(filters).merging(["limit": random.pick([3, 50])]) { $1 }
      let view = filter.merging(["bbox": box, "cells": random.pick([11, 13, 15])]) { $1 }
      let around = view.merging(position) { $1 }.merging(["sort": "here", "radius": "50000m"]) { $1 }
      let points = (0..<4).map { _ in random.point(near: center, within: 4000) }
      let line = points.map { "<trkpt lat='\($0.latitude)' lon='\($0.longitude)'/>" }.joined()
      let gpx =
        "<gpx><wpt lat='52.3' lon='4.8'><ele>2</ele><name>A</name></wpt><trk><trkseg>\(line)</trkseg></trk></gpx>"
      let record = random.pick(records)
      let typed = random.chance(0.1) ? "osterp" : String(record.title.uppercased().prefix(random.pick([1, 3, 60])))
      // Past the completions, the server also looks for other spellings.
      let completionCount = records.count { FoldedText($0.title).scalars.starts(with: FoldedText(typed).scalars) }
      all += [
        ["sort": "view", "query": view], ["sort": "around", "query": around],
        ["sort": "route", "gpx": gpx, "query": filter.merging(["radius": "250m", "every": "2000m"]) { $1 }],
        [
          "sort": "search", "query": position.merging(["q": typed, "bbox": box]) { $1 },
          "compared": typed.count > 3 ? 1 : min(5, completionCount),
        ],
        ["sort": "card", "key": "en:\(record.pageID ?? 0)"],
      ]
    }
  }
}
