/// Fetches the articles of an area into a database. `PlacesIngest` has one for Wikipedia; an app that has packs on a
/// server of its own can download and install one.
public protocol AreaDownloader: Sendable {
  /// Returns when all of the area is stored, and otherwise throws. It must stop when its task is cancelled.
  func download(_ area: Area, into places: PlacesDatabase, progress: @escaping @Sendable (IngestProgress) -> Void)
    async throws
}
