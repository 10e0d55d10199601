import Foundation
import Observation
import PlacesDB
import PlacesParsing

/// The state and the logic of a Places screen: a map with its list, a search field, a card, the user's lists and downloads.
///
/// Bind a view's controls to the settable properties, and show the rest. No call waits: each starts its work on another
/// thread, and of several requests for the same thing only the latest is shown. Whatever fails is put in ``error``.
@MainActor
@Observable
public final class PlacesScreenModel {
  private nonisolated static let suggestionCount = 10

  /// The database, for anything that the model does not do.
  public let places: PlacesDatabase

  // MARK: What the user controls

  /// The part of the map that is on screen. Nothing is listed until it is set.
  public var viewport: BoundingBox? { didSet { if viewport != oldValue { restartList() } } }
  /// Which articles the list and the pins have. The search field keeps only to its languages.
  public var filter = Filter() { didSet { if filter != oldValue { followFilter(from: oldValue) } } }
  /// The order of the list.
  public var order = PlacesQuery.Order.top { didSet { if order != oldValue { restartList() } } }
  /// What has been typed in the search field.
  public var searchText = "" {
    didSet {
      guard searchText != oldValue else { return }
      requests.cancel(.link)
      loadSuggestions()
    }
  }
  /// The article whose card is open.
  public var selection: Article.ID? {
    didSet {
      guard selection != oldValue else { return }
      requests.cancel(.link)
      loadCard()
    }
  }
  /// Where a link or a suggestion asks the map to go. Set it to `nil` once the map has gone there.
  public var destination: Location?
  /// The last thing that went wrong. Set it to `nil` once the user has been told.
  public var error: PlacesError?

  // MARK: What the screen shows

  /// The list for the viewport.
  public private(set) var rows: [ArticleHit] = []
  /// Whether ``showMore()`` would add to the list.
  public private(set) var hasMoreRows = false
  /// What the map should draw.
  public private(set) var pins: [Pin] = []
  /// How much of the viewport was fetched, or `nil` before the first answer. An empty list means "nothing here" only if
  /// this is `full`.
  public private(set) var coverage: Coverage?
  /// What the search text may mean, the likeliest first.
  public private(set) var suggestions: [Suggestion] = []
  /// The card of the ``selection``, once it has been read.
  public private(set) var card: PlaceCard?
  /// The user's lists.
  public private(set) var lists: [SavedList] = []
  /// The entries of one list after another.
  public private(set) var savedEntries: [SavedArticle] = []
  /// How far a download or the installing of a pack has come, or `nil` if none is under way.
  public var progress: IngestProgress? { transfers.progress }

  private let downloader: (any AreaDownloader)?
  private let pageSize: Int
  private let requests = Requests()
  private let transfers: Transfers
  @ObservationIgnored private var pageCount = 1

  /// Makes the model of a database. Without a downloader it never uses a network.
  public init(places: PlacesDatabase, downloader: (any AreaDownloader)? = nil, pageSize: Int = 50) {
    self.places = places
    self.downloader = downloader
    self.pageSize = max(1, min(pageSize, 10_000))
    transfers = Transfers(into: places, among: requests)
    transfers.onEnd = { [weak self] in self?.refresh(.all) }
    requests.onFailure = { [weak self] in self?.report($0) }
  }

  /// Keeps the screen up with the file, whoever changes it, until the task is cancelled. Call it in SwiftUI's `.task`.
  public func followChanges() async {
    transfers.resume()
    // Making the sequence opens the file.
    guard let changes = try? await places.perform({ $0.changes() }) else { return }
    refresh(.all)
    do {
      for try await change in changes { refresh(change) }
    } catch {
      report(error)
    }
  }

  /// Returns when nothing is under way, as a test needs.
  public func waitUntilIdle() async { await requests.waitUntilIdle() }

  /// Stops any download or removal, and returns once the model holds no lock on the file.
  ///
  /// iOS ends a suspended app that holds a lock in a shared container, so call this on going into the background, and cancel
  /// the task of ``followChanges()``. Changes to the lists are finished first. A pack that was being installed is taken up
  /// again by the next ``followChanges()``.
  public func suspend() async {
    transfers.suspend()
    requests.cancelAll(in: .removals)
    await requests.waitUntilIdle()
  }

  // MARK: The list and the search field

  /// Adds a page to the list.
  public func showMore() {
    guard hasMoreRows else { return }
    pageCount = rows.count / pageSize + 1
    loadResults()
  }

  /// Goes to a suggestion, opens its card if it is an article, and empties the search field.
  public func choose(_ suggestion: Suggestion) {
    requests.cancel(.link)
    searchText = ""
    destination = suggestion.location
    selection = suggestion.article?.id
  }

  /// Follows a `wikipedia://places` link, or the address of an article or of a map.
  ///
  /// It waits for the packs that are being installed, as at an app's first launch. Typing or opening a card overtakes it.
  public func open(_ link: URL) {
    requests.replace(.link) { [places, languages = filter.languages, install = transfers.lastInstall] in
      await install?.value
      return try await places.perform {
        try Suggestion(for: Place(parsing: link.absoluteString), languages: languages, in: $0)
      }
    } then: { [weak self] in
      self?.choose($0)
    }
  }

  // MARK: Lists

  /// Adds an article to a list, which is made if there is none. By default it is the default list.
  public func save(_ article: Article, to list: String? = nil, note: String? = nil) {
    editLists { try $0.save(article, to: list, note: note) }
  }

  /// Adds a place of the user's own, such as a hotel.
  public func savePlace(_ place: Location, to list: String? = nil, note: String? = nil) {
    editLists { try $0.savePlace(place, to: list, note: note) }
  }

  /// Saves an article or, if it is saved, takes it off: one list, or by default all.
  public func toggleSaved(_ article: Article, on list: String? = nil) {
    editLists { if try !$0.save(article, to: list) { try $0.unsave(article, from: list) } }
  }

  /// Makes any change to the lists, after those that were asked for before, and shows it.
  ///
  ///     model.editLists { try $0.move(entry.id, to: 0) }
  public func editLists(_ change: @escaping @Sendable (PlacesDatabase) throws -> Void) {
    requests.enqueue(in: .edits) { [places] in
      try await places.perform(change)
    } then: { [weak self] in
      self?.refresh(.lists)
    }
  }

  // MARK: Downloads and packs

  /// Whether a button should offer to download the viewport.
  public var offersDownload: Bool { downloader != nil && progress == nil && coverage != nil && coverage != .full }

  /// Fetches an area with the downloader: by default, the viewport. Downloads and packs take turns.
  public func download(_ area: Area? = nil) {
    guard let downloader, let area = area ?? viewport.map(Area.box) else { return }
    transfers.download(area, with: downloader)
  }

  /// Installs a pack, such as the one in the app's bundle. One that is installed already costs next to nothing.
  public func installPack(at file: URL) { transfers.installPack(at: file) }

  /// Stops all downloads, which keep what has come, and the installing of packs, which then changes nothing.
  public func cancelDownload() { transfers.cancel() }

  /// Frees an area. Saved articles stay, and so do the rows of tables unless it is `includingOwnPlaces`.
  public func removeArea(_ area: Area, includingOwnPlaces: Bool = false) {
    requests.enqueue(in: .removals) { [places] in
      let summary = try await places.async.removeArea(area, includingOwnPlaces: includingOwnPlaces)
      if let failure = summary.shrinkingFailure { throw failure }
    } then: { [weak self] in
      self?.refresh(.all)
    }
  }

  // MARK: Loading

  /// Reads again what a change can have touched. The list keeps its length, and the card stays open.
  private func refresh(_ change: Change) {
    // A list that the filter names may have been renamed, so the results then wait for the lists.
    let waitsForLists = change.contains(.lists) && !filter.lists.isEmpty
    if !change.isDisjoint(with: [.articles, .coverage, .lists]), !waitsForLists { loadResults() }
    if !change.isDisjoint(with: [.articles, .content, .lists]) { loadCard() }
    if !change.isDisjoint(with: [.articles, .lists]) { loadLists() }
    if change.contains(.articles) { loadSuggestions() }
  }

  private func followFilter(from earlier: Filter) {
    restartList()
    if filter.languages != earlier.languages { loadSuggestions() }
  }

  private func restartList() {
    pageCount = 1
    hasMoreRows = false
    loadResults()
  }

  private func loadResults() {
    guard let viewport else {
      requests.cancel(.results)
      return show(ViewportResults())
    }
    let query = PlacesQuery(.box(viewport), order: order, limit: pageCount * pageSize, filter: filter)
    requests.replace(.results, failingWith: ViewportResults()) { [places] in
      try await places.perform { try ViewportResults(query, in: viewport, of: $0) }
    } then: { [weak self] in
      self?.show($0)
    }
  }

  private func show(_ results: ViewportResults) {
    rows = results.rows
    hasMoreRows = results.hasMoreRows
    pins = results.pins
    coverage = results.coverage
  }

  private func loadSuggestions() {
    requests.replace(.suggestions, failingWith: []) {
      [places, searchText, center = viewport?.center, languages = filter.languages] in
      try await places.perform {
        try Suggestion.all(for: searchText, near: center, languages: languages, limit: Self.suggestionCount, in: $0)
      }
    } then: { [weak self] in
      self?.suggestions = $0
    }
  }

  private func loadCard() {
    if card?.id != selection { card = nil }
    requests.replace(.card) { [places, selection] in
      try await places.perform { places in try selection.flatMap { try PlaceCard(id: $0, in: places) } }
    } then: { [weak self] in
      self?.card = $0
    }
  }

  private func loadLists() {
    requests.replace(.lists) { [places] in
      try await places.perform { try ($0.lists(), $0.savedArticles()) }
    } then: { [weak self] lists, entries in
      self?.show(lists, with: entries)
    }
  }

  /// The filter follows a list that was renamed, and lets go of one that was removed.
  private func show(_ latest: [SavedList], with entries: [SavedArticle]) {
    let names = filter.lists.compactMap { name in
      guard let old = lists.first(where: { $0.name.lowercased() == name.lowercased() }) else { return name }
      return latest.first { $0.id == old.id }.map { $0.name == old.name ? name : $0.name }
    }
    lists = latest
    savedEntries = entries
    if Set(names) != filter.lists { filter.lists = Set(names) } else if !names.isEmpty { loadResults() }
  }

  private func report(_ failure: any Error) {
    error = failure as? PlacesError ?? PlacesError(.unavailable, failure.localizedDescription)
  }
}
