import Foundation
import PlacesDB
import PlacesModel

/// Uses a Places screen of Amsterdam as a person would, and throws at the first thing that it does not show.
@MainActor
public struct Walkthrough {
  private let model: PlacesScreenModel
  private let viewport: BoundingBox

  /// Opens the user's database.
  public init(file: URL, downloader: any AreaDownloader) async throws {
    model = PlacesScreenModel(places: try await .open(file, access: .readWrite), downloader: downloader)
    viewport = try BoundingBox(west: 4.86, south: 52.35, east: 4.92, north: 52.38)
  }

  /// Does everything in turn. The pack must have the viewport.
  public func run(bundledPack: URL) async throws {
    let following = Task { await model.followChanges() }
    defer { following.cancel() }
    try await download()
    try await browse()
    try await keepLists()
    try await update(from: bundledPack)
    await model.suspend()
  }

  private func download() async throws {
    model.viewport = viewport
    try await expect("an offer to download") { model.offersDownload }
    model.download()
    model.cancelDownload()
    try await expect("no progress after cancelling") { model.progress == nil }
    model.download()
    try await expect("a full list and pins") {
      model.coverage == .full && model.rows.count == 50 && !model.pins.isEmpty
    }
  }

  private func browse() async throws {
    model.filter = try JSONDecoder().decode(
      Filter.self, from: JSONEncoder().encode(Filter(text: "museum", kinds: [.museum])))
    try await expect("only museums") { !model.rows.isEmpty && model.rows.allSatisfy { $0.kind == .museum } }
    model.filter = Filter()
    model.searchText = "rijksm"
    try await expect("a completion") { model.suggestions.first?.location.name == "Rijksmuseum" }
    model.choose(model.suggestions[0])
    try await expect("a card with text") { model.card?.introduction != nil }
    let link = model.rows[1].appURL
    link.map(model.open)
    try await expect("the card of a link") { model.card?.article.appURL == link }
    model.showMore()
    try await expect("a second page") { model.rows.count == 100 }
  }

  private func keepLists() async throws {
    model.save(model.rows[0].article, to: "Weekend", note: "Go early")
    model.savePlace(Location(name: "Our hotel", coordinate: viewport.center), to: "Weekend")
    try await expect("two entries") { model.savedEntries.count == 2 }
    let hotel = model.savedEntries[1].id
    model.editLists { try $0.move(hotel, to: 0) }
    try await expect("the hotel first, and the page kept") {
      model.savedEntries.first?.id == hotel && model.rows.count == 100
    }

    // As an extension of the app would.
    try await PlacesDatabase.open(model.places.url, access: .readWrite).async.save(model.rows[1].article, to: "Weekend")
    for _ in 0..<600 where model.savedEntries.count < 3 { try await Task.sleep(for: .milliseconds(100)) }
    try await expect("another's change") { model.savedEntries.count == 3 && model.rows[1].isSaved }
  }

  private func update(from pack: URL) async throws {
    let byteCount = try await model.places.async.summary().byteCount
    model.removeArea(.box(viewport))
    try await expect("only the saved articles") { model.rows.count == 2 && model.offersDownload }
    let isSmaller = try await model.places.async.summary().byteCount < byteCount
    model.installPack(at: pack)
    try await expect("the pack, after a smaller file") {
      isSmaller && model.coverage == .full && model.rows.count == 100
    }
    let again = try await model.places.async.installPack(at: pack)
    try await expect("the notes") {
      again.wasInstalledBefore && model.savedEntries.map(\.note) == [nil, "Go early", nil]
    }
  }

  private func expect(_ what: String, _ isShown: () -> Bool) async throws {
    await model.waitUntilIdle()
    if let error = model.error { throw error }
    guard isShown() else { throw PlacesError(.notFound, "the screen does not show \(what)") }
    print("Shown: \(what)")
  }
}
