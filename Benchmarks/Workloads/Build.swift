import PlacesDB
import PlacesIngest
import PlacesTestSupport

extension Suite {
  func measureBuild() throws {
    announce("building")
    let file = scratch["built.db"].path
    let count = Double(main.articles.count)
    let result = try Probe.importTable.run(table.path, file)
    let time = result[0]
    let bytes = result[1]
    let memory = result[2]

    // In the table's order, not the rank order, which would scatter the inserts.
    let records = main.articles.map(\.record).sorted { $0.pageID ?? 0 < $1.pageID ?? 0 }
    let treeTime = try insert(records, into: "rtree (id, south, north, west, east)", "VALUES (NULL, ?1, ?1, ?2, ?2)") {
      $0.bind($1.coordinate.latitude, at: 1)
      $0.bind($1.coordinate.longitude, at: 2)
    }
    let trigramTime = try insert(
      records, into: "fts5 (title, description, content = '', detail = none, tokenize = trigram)", "VALUES (?, ?)"
    ) {
      $0.bind($1.title, at: 1)
      $0.bind($1.description, at: 2)
    }
    let textBytes = try PlacesDatabase(contentsOf: scratch["built.db"]).read {
      try $0.connection.integer("SELECT sum(pgsize) FROM dbstat WHERE name LIKE '%placesdb_posting%'") ?? 0
    }
    figures += [
      Figure("import", "placesdb", time, "s")
        .ratio(time / (treeTime + trigramTime), to: "R*Tree inserts and FTS5 trigrams", .atMost(1)),
      Figure("import", "R*Tree inserts", treeTime, "s"),
      Figure("import", "peak memory", memory / 1e6, "MB").aiming(.atMost(500)),
      Figure("import", "file, for each article", bytes / count, "B").aiming(.atMost(250)),
      Figure("import", "FTS5 trigrams", trigramTime, "s"),
      Figure("text index", "file, for each article", Double(textBytes) / count, "B").aiming(.atMost(100)),
    ]
  }

  /// Row by row in one transaction, with a cache that holds the whole table.
  private func insert(
    _ records: [ArticleRecord], into module: String, _ values: String, bind: (Statement, ArticleRecord) -> Void
  ) throws -> Double {
    let connection = try Connection(path: scratch[module.prefix(4) + ".db"].path, creating: true)
    try connection.execute("PRAGMA cache_size = -200000; CREATE VIRTUAL TABLE plain USING \(module)")
    return try seconds {
      try connection.transaction {
        let statement = try connection.prepare("INSERT INTO plain \(values)")
        for record in records {
          bind(statement, record)
          try statement.run()
        }
      }
    }
  }
}
