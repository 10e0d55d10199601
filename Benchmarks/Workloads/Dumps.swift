import Foundation
import PlacesDB
import PlacesTestSupport

extension Suite {
  /// For each geotagged article.
  private static let otherPages = 4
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

    let redirects = Dictionary(grouping: pages.filter(isRedirect), by: target(of:))

    /// The pages that link to a page, in ascending order. The first of a redirect's links to its target too.
    func sources(of id: Int, count: Int) -> [Int] {
      let step = pageCount / count
      var random = SeededRandom(seed: id)
      let first = 1 + (isRedirect(id) ? target(of: id) : id) % step
      return [first] + (1..<count).map { 1 + $0 * step + random.integer(below: step) }
    }

    let table = try Probe.importTable.run(scratch.write(records.table, to: "same.tsv").path, scratch["same.db"].path)
    let tableTime = table[0]
    for linksPerPage in [2, 20] {
      let workload = "dump of \(records.count.counting("article")), \((pageCount * linksPerPage).counting("link"))"
      announce(workload)
      // These are too many to sort, so they are made in the published order.
      let links = pages.flatMap { id in sources(of: id, count: linksPerPage).map { DumpWriter.Link(from: $0, to: id) } }
      try dump.write("pagelinks", rows: links.map(\.row))
      let gzipTime = try seconds {
        try ChildProcess.output(of: ["sh", "-c", "gzip -dc \"$0\"/* >/dev/null", dump.folder.path])
      }
      let file = scratch["dump\(linksPerPage).db"]
      let result = try Probe.importDump.run(dump.folder.path, file.path)
      let imported = try PlacesDatabase(contentsOf: file).allArticles()
      let areCountsRight = imported.allSatisfy { article in
        let id = article.pageID ?? 0
        let linking = Set(([id] + redirects[id, default: []]).flatMap { sources(of: $0, count: linksPerPage) })
        return article.links == linking.count && article.record.languages == languageCount(of: id)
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
