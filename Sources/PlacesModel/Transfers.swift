import Foundation
import Observation
import PlacesDB

/// A screen's downloads, and the packs that it installs. They take turns, and share one progress.
@MainActor
@Observable
final class Transfers {
  private typealias Reporter = @Sendable (IngestProgress) -> Void

  private struct Transfer {
    let id: UUID
    let task: Task<Void, Never>
    /// `nil` for a download.
    let pack: URL?
  }

  /// How far the transfer under way has come, or `nil` if there is none.
  private(set) var progress: IngestProgress?
  /// Is called after each transfer, however that ended.
  @ObservationIgnored var onEnd: () -> Void = {}

  private let places: PlacesDatabase
  private let requests: Requests
  /// The transfers that are under way or waiting, in order.
  @ObservationIgnored private var pending: [Transfer] = []
  @ObservationIgnored private var suspendedPacks: [URL] = []

  init(into places: PlacesDatabase, among requests: Requests) {
    self.places = places
    self.requests = requests
  }

  /// The work that ends when all packs have been installed, or `nil` if they are.
  var lastInstall: Task<Void, Never>? { pending.last { $0.pack != nil }?.task }

  func download(_ area: Area, with downloader: any AreaDownloader) {
    enqueue(startingWith: .articles, pack: nil) { [places] in
      try await downloader.download(area, into: places, progress: $0)
    }
  }

  func installPack(at file: URL) {
    enqueue(startingWith: .reading, pack: file) { [places] in
      try await places.async.installPack(at: file, progress: $0)
    }
  }

  func cancel() { requests.cancelAll(in: .transfers) }

  /// Cancels all transfers, and keeps the packs among them for `resume()`.
  func suspend() {
    suspendedPacks += pending.filter { !$0.task.isCancelled }.compactMap(\.pack)
    cancel()
  }

  func resume() { exchange(&suspendedPacks, with: []).forEach(installPack) }

  private func enqueue(
    startingWith stage: IngestProgress.Stage, pack: URL?,
    _ work: @escaping @Sendable (@escaping Reporter) async throws -> Void
  ) {
    let id = UUID()
    progress = progress ?? IngestProgress(stage, fraction: 0)
    let task = requests.enqueue(in: .transfers) { [weak self] in
      let (steps, reporter) = AsyncStream.makeStream(of: IngestProgress.self, bufferingPolicy: .bufferingNewest(1))
      async let outcome: Void = {
        defer { reporter.finish() }
        try await work { reporter.yield($0) }
      }()
      for await step in steps { self?.progress = step }
      try await outcome
    } then: { [weak self] in
      self?.end(id)
    }
    pending.append(Transfer(id: id, task: task, pack: pack))
  }

  private func end(_ id: UUID) {
    pending.removeAll { $0.id == id }
    if pending.isEmpty { progress = nil }
    onEnd()
  }
}
