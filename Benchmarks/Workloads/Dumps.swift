import Foundation
import PlacesDB
import PlacesTestSupport

extension Suite {
  /// For each geotagged article.
  private static let otherPages = 4
  private static let links = 10
  private static let linksPerPage = 20
  private static let languageCodes = ["ar", "de", "es", "fr", "it", "ja", "nl", "pl", "ru", "zh"]

  /// Always on invented articles, 1.3 for each of `--articles`: English Wikipedia has about 1.3 million.
  func measureDumps() throws {
    announce("Writing the dumps")
    var records = Synthetic.articles(settings.articleCount * 13 / 10, seed: 400)
    for index in records.indices where index % 3 > 0 {
      records[index].image = "A_picture_of_\(records[index].title).jpg"
    }
    let dump = try DumpWriter(folder: scratch["dump"])
    let pageCount = records.count * (1 + Self.otherPages)
    func title(of id: Int) -> String { id <= records.count ? records[id - 1].title : "Some other page \(id &* 7919)" }
    func isRedirect(_ id: Int) -> Bool { id > records.count && id % 2 == 0 }
    func target(of id: Int) -> Int { 1 + id &* 48_271 % pageCount }
    try dump.write(records)
    let pages = (1...pageCount).lazy
    try dump.write(
      "page",
      rows: pages.map {
        DumpWriter.page(
          $0, title(of: $0), isRedirect: isRedirect($0), length: $0 <= records.count ? records[$0 - 1].length ?? 0 : 50)
      })
    try dump.write(
      "redirect", rows: pages.filter(isRedirect).map { "\($0),0,\(DumpWriter.title(title(of: target(of: $0)))),'',''" })
    func languageCount(of id: Int) -> Int { id > records.count ? 0 : id % Self.languageCodes.count }
    try dump.write(
      "langlinks",
      rows: pages.flatMap { id in
        Self.languageCodes.prefix(languageCount(of: id)).map { "\(id),'\($0)',\(DumpWriter.quoted(title(of: id)))" }
      })
    try dump.write("linktarget", rows: pages.map { "\($0),0,\(DumpWriter.title(title(of: $0)))" })

    var rightCounts = [Int](repeating: 0, count: records.count + 1)
    var random = SeededRandom(seed: 401)
    let targets = (0..<records.count * Self.links).map { _ in 1 + random.integer(below: pageCount) }
    for start in stride(from: 0, to: targets.count, by: Self.linksPerPage) {
      let linked = targets[start...].prefix(Self.linksPerPage).map { isRedirect($0) ? target(of: $0) : $0 }
      for id in Set(linked) where id <= records.count { rightCounts[id] += 1 }
    }

    let table = try Probe.importTable.run(scratch.write(records.table, to: "same.tsv").path, scratch["same.db"].path)
    let tableTime = table[0] + table[2]
    for factor in [1, 10] {
      let workload = "dump of \(records.count.counting("article")), \((targets.count * factor).counting("link"))"
      announce(workload)
      try dump.write(
        "pagelinks", rows: targets.enumerated().lazy.map { "\($0 / Self.linksPerPage + 1),0,\($1)" }, repeating: factor)
      let gzipTime = try seconds {
        try ChildProcess.output(of: ["sh", "-c", "gzip -dc \"$0\"/* >/dev/null", dump.folder.path])
      }
      let file = scratch["dump\(factor).db"]
      let result = try Probe.importDump.run(dump.folder.path, file.path)
      let imported = try PlacesDatabase(contentsOf: file).allArticles()
      let areCountsRight = imported.allSatisfy {
        $0.links == rightCounts[$0.pageID ?? 0] * factor && $0.record.languages == languageCount(of: $0.pageID ?? 0)
      }
      guard imported.count == records.count, areCountsRight else {
        throw PlacesError(.conflict, "\(workload): the imported counts of links or languages are wrong")
      }
      figures += [
        Figure(workload, "placesdb", result[0], "s")
          .ratio((result[0] - tableTime) / gzipTime, to: "gzip -dc, beyond the table", .atMost(1.5)),
        Figure(workload, "gzip -dc", gzipTime, "s"), Figure(workload, "the same as a table", tableTime, "s"),
        Figure(workload, "peak memory", result[1] / 1e6, "MB").aiming(.atMost(1000)),
      ]
    }
  }
}
