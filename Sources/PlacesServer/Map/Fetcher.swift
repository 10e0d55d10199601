import PlacesDB
import PlacesExport
import PlacesIngest

/// How the server reaches the wikis.
package struct FetchSettings: Sendable {
  /// As ``WikiChoice`` takes them.
  let addresses: [String]
  let configuration: Ingester.Configuration

  package init(addresses: [String], configuration: Ingester.Configuration) throws {
    _ = try WikiChoice(languages: [], addresses: addresses)
    try configuration.validate()
    self.addresses = addresses
    self.configuration = configuration
  }
}

/// Runs one ingest at a time for the page, and keeps how far it has come.
final class Fetcher: Sendable {
  /// What the page asks for.
  struct Order: Sendable {
    let box: BoundingBox
    let languages: [String]
    /// For how many of the best articles to get the text and the picture too.
    let extrasLimit: Int
  }

  private enum Stage: String { case running, done, cancelled, failed }

  private struct Job {
    var stage = Stage.running
    var fraction = 0.0
    var articleCount = 0
    var message: String?
    var task: Task<Void, Never>?
  }

  /// From a view's middle. For more, Wikimedia asks that its dumps be used.
  static let maximumReach = Distance(kilometers: 300)

  private let database: PlacesDatabase
  private let settings: FetchSettings
  private let job = Locked<Job?>(nil)

  init(database: PlacesDatabase, settings: FetchSettings) {
    self.database = database
    self.settings = settings
  }

  /// The running or the last job.
  var json: JSON {
    guard let job = job.withLock({ $0 }) else { return .null }
    return JSON([
      "stage": JSON(job.stage.rawValue), "fraction": JSON(job.fraction), "articles": JSON(job.articleCount),
      "message": JSON(job.message),
    ])
  }

  /// One for each wiki.
  func estimates(for order: Order) async throws -> [IngestEstimate] {
    let languages = try languages(for: order)
    let ingester = try ingester(for: languages)
    var estimates: [IngestEstimate] = []
    for language in languages {
      estimates.append(
        try await ingester.estimate(for: .box(order.box), language: language, extrasLimit: order.extrasLimit))
    }
    return estimates
  }

  func start(_ order: Order) throws {
    var request = IngestRequest.area(.box(order.box))
    request.languages = try languages(for: order)
    request.introductions = order.extrasLimit
    request.pictures = order.extrasLimit
    let ingester = try ingester(for: request.languages)
    try job.withLock { [request] job in
      guard job?.stage != .running else { throw PlacesError(.conflict, "another view is still being fetched") }
      job = Job(task: Task { await run(request, with: ingester) })
    }
  }

  /// What has been fetched is kept.
  func stop() async {
    let task = job.withLock { $0?.task }
    task?.cancel()
    await task?.value
  }

  private func run(_ request: IngestRequest, with ingester: Ingester) async {
    @Sendable func note(_ progress: IngestProgress) {
      job.withLock { job in
        job?.fraction = progress.fraction
        job?.articleCount = progress.articleCount
      }
    }
    @Sendable func note(_ message: String) { job.withLock { $0?.message = message } }
    do {
      let summary = try await ingester.ingest(request, progress: note, notice: note)
      note(IngestProgress(.articles, fraction: 1, articleCount: summary.articleCount))
      end(summary.shortfalls.isEmpty ? .done : .failed, because: summary.shortfalls.first?.cause.description)
    } catch is CancellationError {
      end(.cancelled, because: nil)
    } catch {
      end(.failed, because: "\(error)")
    }
  }

  private func end(_ stage: Stage, because cause: String?) {
    job.withLock { job in
      job?.stage = stage
      job?.message = cause
    }
  }

  /// By default all that the file has, since the view is shaded until each of them has it.
  private func languages(for order: Order) throws -> [String] {
    let names = order.languages.isEmpty ? try database.wikis().map(\.name) : order.languages
    return names.isEmpty ? ["en"] : names
  }

  private func ingester(for languages: [String]) throws -> Ingester {
    var configuration = settings.configuration
    let stored = try database.wikis().map(\.name)
    // The addresses go with the file's wikis in order, whichever of them are asked for now.
    let choice = try WikiChoice(languages: (stored + languages).distinct(by: \.self), addresses: settings.addresses)
    configuration.endpoints = try choice.resolve(in: database, repeatsStored: false, refetches: false).endpoints
    return try Ingester(database: database, configuration: configuration)
  }
}
