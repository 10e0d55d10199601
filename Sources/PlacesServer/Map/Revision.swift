import PlacesDB

/// Counts the file's changes, so that a page can tell when to ask again.
final class Revision: Sendable {
  private let count = Locked(0)
  private let watch: Task<Void, Never>

  init(of database: PlacesDatabase) {
    watch = Task { [count] in
      repeat {
        // A file that is damaged may yet be replaced.
        do { for try await _ in database.changes() { count.withLock { $0 += 1 } } } catch { count.withLock { $0 += 1 } }
      } while (try? await Task.sleep(for: .seconds(1))) != nil
    }
  }

  deinit { watch.cancel() }

  var number: Int { count.withLock { $0 } }
}
