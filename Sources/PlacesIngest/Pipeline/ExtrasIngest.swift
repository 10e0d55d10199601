import PlacesDB

/// Adds introductions and pictures to an area's articles or to the saved ones, the best first.
struct ExtrasIngest {
  private static let maximumFailureRun = 5

  let job: Job
  /// Passes the saved articles, if only they are meant.
  let savedFilter: Filter?
  let freshness: Freshness
  let session: WikiSession

  /// `nil` if the job asks for neither.
  init?(_ job: Job, only savedFilter: Filter?, freshness: Freshness, in session: WikiSession) {
    guard job.introductions > 0 || job.pictures > 0 else { return nil }
    self.job = job
    self.savedFilter = savedFilter
    self.freshness = freshness
    self.session = session
  }

  var label: String { session.label(job.label) }
  private var wikipedia: WikipediaSource { session.source }

  /// Where a search for the articles' texts may pay.
  private var searchedArea: Area? { savedFilter == nil ? job.area : nil }

  func run() async throws {
    if let savedFilter { try await confirmRows(passing: savedFilter) }
    try noteWhatIsForSaved()
    let textShare = job.introductions == 0 ? 0 : job.pictures == 0 ? 1 : 0.2
    try await session.introductions.fetch(lackingIntroductions(), in: searchedArea) {
      session.run.report(label, stage: .introductions, fraction: textShare * $0)
    }
    try await addressPictures()
    try await fetchPictures { session.run.report(label, stage: .pictures, fraction: textShare + (1 - textShare) * $0) }
  }

  /// `fetchesArticles` says that the area's articles will be fetched first.
  func leastRequestCount(fetchesArticles: Bool) throws -> Int {
    let textCount = IntroductionFetcher.leastRequestCount(
      for: try lackingIntroductions(), in: searchedArea, fetchesArticles: fetchesArticles)
    return try textCount + lackingPictures().count / WikipediaSource.creditsPerRequest
  }

  /// Asks for the saved pages that came from a table, since only the wiki can tell whether their ids are its own.
  private func confirmRows(passing filter: Filter) async throws {
    let rows = try session.read { try $0.best(.max, in: .world, of: $1, filter: filter) }
    let ids = rows.filter { !$0.record.isConfirmed || freshness.isRefreshing && !freshness.includes($0) }.compactMap(
      \.pageID)
    try await session.details.fetchInBatches(Set(ids), in: .world)
  }

  /// What only saved articles get would give the lists away, until an ingest of their area would have fetched it anyway.
  private func noteWhatIsForSaved() throws {
    let isForSaved = savedFilter != nil
    guard try isForSaved || session.read({ snapshot, _ in try snapshot.savedTraces.hasAny() }) else { return }
    let always = Timestamp.distantPast...Timestamp.distantFuture
    let texts = try best(job.introductions) { try !isForSaved || !$0.introductions.contains($1, fetchedDuring: always) }
    let pictures = try best(job.pictures) { snapshot, article in
      guard isForSaved else { return true }
      guard let address = article.thumbnailAddress else { return article.record.image != nil }
      return try !snapshot.pictures.wasTried(at: address, during: always)
    }
    guard !texts.isEmpty || !pictures.isEmpty else { return }
    try session.write { writer, wiki in
      try writer.mark(.text, ofPages: texts.compactMap(\.pageID), in: wiki, asForSaved: isForSaved)
      try writer.mark(.picture, ofPages: pictures.compactMap(\.pageID), in: wiki, asForSaved: isForSaved)
    }
  }

  /// Their page ids.
  private func lackingIntroductions() throws -> [Int] {
    try best(job.introductions) { try !$0.introductions.contains($1, fetchedDuring: freshness.dates) }.compactMap(
      \.pageID)
  }

  private func lackingPictures() throws -> [ArticleRecord] {
    try best(job.pictures) { snapshot, article in
      try article.thumbnailAddress.map { try !snapshot.pictures.wasTried(at: $0, during: freshness.dates) } ?? false
    }.distinct(by: \.thumbnail)
  }

  private func best(_ limit: Int, where isWanted: (Snapshot, Article) throws -> Bool) throws -> [ArticleRecord] {
    try session.read { snapshot, wiki in
      // An own place's page id may be another article's.
      try snapshot.best(limit, in: job.area, of: wiki, filter: savedFilter ?? Filter())
        .filter { try $0.record.isConfirmed && isWanted(snapshot, $0) }
        .map(\.record)
    }
  }

  /// Asks for the exact addresses: where only the wiki's redirect is known, and where a refresh has not given them.
  private func addressPictures() async throws {
    let unaddressed = try best(job.pictures) { snapshot, article in
      guard let pageID = article.pageID, article.record.image != nil else { return false }
      guard let address = article.thumbnailAddress else { return true }
      if Thumbnail.isRedirect(address) { return try !snapshot.pictures.wasTried(at: address, during: freshness.dates) }
      return session.details.isSettled(pageID) && !session.details.addressed.contains(pageID)
    }
    for batch in unaddressed.compactMap(\.pageID).batches(of: WikipediaSource.idsPerRequest) {
      let pages = try await session.pages(withIDs: batch, asking: .thumbnail)
      try session.commit { writer in
        for page in pages { try writer.update(page, working: []) }
      }
      session.details.addressed.formUnion(batch)
    }
  }

  private func fetchPictures(reporting report: (Double) -> Void) async throws {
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
          if failureRun == Self.maximumFailureRun {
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
      guard !Thumbnail.isRedirect(address) else { throw PlacesError(.refused, "the wiki has no thumbnail of it") }
      picture = try await wikipedia.picture(at: address, credit: credit)
      session.run.summary.pictureCount += 1
    } catch let error as PlacesError where error.code != .unavailable {
      session.run.noteOnce("No picture for '\(record.title)': \(error)")
    }
    try session.write { writer, _ in try writer.store(picture: picture, from: address, at: session.run.now) }
  }
}
