import PlacesDB

/// Adds introductions and pictures to an area's articles, the best first.
struct ExtrasIngest {
  private static let greatestFailureRun = 5

  let job: Job
  let label: String
  let since: Timestamp
  let session: WikiSession
  let wikipedia: WikipediaSource

  func run(reporting report: (String, Double) -> Void) async throws {
    let textShare = job.introductions == 0 ? 0 : job.pictures == 0 ? 1 : 0.2
    try await fetchIntroductions { report("\(label): text", textShare * $0) }
    try await fetchPictures { report("\(label): pictures", textShare + (1 - textShare) * $0) }
  }

  func leastRequestCount() throws -> Int {
    try lackingIntroductions().count + lackingPictures().count / WikipediaSource.creditsPerRequest
  }

  /// Page ids, a request's worth at a time.
  private func lackingIntroductions() throws -> [[Int]] {
    try best(job.introductions) { try !$0.hasIntroduction($1, since: since) }.compactMap(\.pageID)
      .batches(of: WikipediaSource.introductionsPerRequest)
  }

  private func lackingPictures() throws -> [ArticleRecord] {
    try best(job.pictures) { reader, article in
      try article.record.thumbnail.map { try !reader.hasTriedPicture(at: $0, since: since) } ?? false
    }.distinct(by: \.thumbnail)
  }

  private func best(_ limit: Int, where isWanted: (Reader, Article) throws -> Bool) throws -> [ArticleRecord] {
    try session.read { reader, wiki in
      try reader.best(limit, in: job.area, of: wiki).filter { try isWanted(reader, $0) }.map(\.record)
    }
  }

  private func fetchIntroductions(reporting report: (Double) -> Void) async throws {
    let batches = try lackingIntroductions()
    for (index, batch) in batches.enumerated() {
      report(Double(index) / Double(batches.count))
      try await session.connect()
      guard let texts = try await wikipedia.introductions(of: batch) else {
        return session.run.noteOnce(
          "The wiki '\(session.name)' has no TextExtracts extension, so it gives no introductions.")
      }
      try session.write { writer, wiki in
        // A page that came without the field has said nothing, and is asked about again next time.
        for pageID in batch {
          guard let text = texts[pageID] else { continue }
          try writer.store(introduction: text, pageID: pageID, in: wiki, at: session.run.now)
        }
      }
      session.run.summary.introductionCount += batch.count { texts[$0]?.isEmpty == false }
    }
  }

  private func fetchPictures(reporting report: (Double) -> Void) async throws {
    // A dump names the picture but not its address.
    let unaddressed = try best(job.pictures) {
      $1.pageID != nil && $1.record.image != nil && $1.record.thumbnail == nil
    }
    for batch in unaddressed.batches(of: WikiSession.detailsPerRequest) {
      try await session.complete(batch, asking: .all)
    }

    let wanted = try lackingPictures()
    var done = 0
    var failureRun = 0
    for batch in wanted.batches(of: WikipediaSource.creditsPerRequest) {
      try await session.connect()
      let credits = try await wikipedia.credits(
        ofFiles: batch.compactMap(\.image).filter { !$0.contains("|") }.distinct { $0 })
      for record in batch {
        report(Double(done) / Double(wanted.count))
        done += 1
        do {
          try await fetchPicture(of: record, credit: record.image.flatMap { credits[$0] } ?? PictureCredit())
          failureRun = 0
        } catch let error as PlacesError where error.code == .unavailable {
          failureRun += 1
          session.run.fallShort("the picture of '\(record.title)'", error)
          if failureRun == Self.greatestFailureRun {
            return session.run.fallShort("the other pictures of \(label)", error)
          }
        }
      }
    }
  }

  /// An address that will never give a picture is recorded as such, so that it is not asked again.
  private func fetchPicture(of record: ArticleRecord, credit: PictureCredit) async throws {
    guard let address = record.thumbnail else { return }
    var credit = credit
    var picture = Picture?.none
    if credit.filePage == nil, let image = record.image {
      credit.filePage = URL(string: try session.read { $1.wiki.address(ofTitle: "File:" + image) })
    }
    do {
      picture = try await wikipedia.picture(at: address, credit: credit)
      session.run.summary.pictureCount += 1
    } catch let error as PlacesError where error.code != .unavailable {
      session.run.noteOnce("No picture for '\(record.title)': \(error)")
    }
    try session.write { writer, _ in try writer.store(picture: picture, from: address, at: session.run.now) }
  }
}
