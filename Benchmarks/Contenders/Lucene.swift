import PlacesDB
import PlacesTestSupport

/// Lucene, inside a Java process that times its own queries: see `Rivals/LuceneQuerier.java`.
enum Lucene {
  static func peers(jar: String, corpus: Corpus, scratch: Scratch) throws -> [Peer] {
    let rows = corpus.truth.records.map { ResultRow($0).cells.map { $0 ?? "" }.joined(separator: "\t") + "\n" }
    let table = try scratch.write(rows.joined(), to: "lucene.tsv")
    let program = projectFolder.appending(path: "Benchmarks/Rivals/LuceneQuerier.java")
    let process = try QuerierProcess([
      "java", "-XX:+UseSerialGC", "-Xms3g", "-cp", jar, program.path, table.path, scratch["lucene"].path,
    ])
    return try ["BKD box": "box", "BKD circle": "circle", "rank scan": "scan"].map { plan, word in
      // Java compiles what has run often. A scan for a small circle is too slow to run that often.
      let warmUp = corpus.warmUpCircles.filter { word == "scan" ? $0.radius >= 1e6 : $0.radius < 1e6 }
      _ = try process.answer(warmUp, word: word)
      var peer = Peer("Lucene", plan)
      peer.top = { [name = peer.name] in process.contender(name, for: $0, word: word) }
      return peer
    }
  }
}
