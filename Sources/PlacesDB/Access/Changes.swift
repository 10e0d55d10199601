extension PlacesDatabase {
  /// Gives an element when the file has changed since the last one, or since this call.
  ///
  /// It tells of every commit, by this value, another one or another process, and of a file that was renamed into
  /// this one's place. Changes that come while the loop's body runs are told once. It ends when its task is cancelled.
  ///
  ///     for try await _ in places.changes() { try await reload() }
  ///
  /// - Parameter interval: How often to look. Each look costs a few microseconds, and never waits for a writer.
  /// - Returns: A sequence for one consumer, which throws if the file is damaged or of a later release.
  public func changes(checkingEvery interval: Duration = .milliseconds(250)) -> AsyncThrowingStream<Void, any Error> {
    let detector = Locked(ChangeDetector(file))
    return AsyncThrowingStream {
      repeat {
        guard (try? await Task.sleep(for: interval)) != nil else { return nil }
      } while try !detector.withLock { try $0.hasChanged() }
      return ()
    }
  }
}

/// Compares SQLite's data version, on a connection of its own, with what it was at the last look.
private struct ChangeDetector {
  private let file: DatabaseFile
  private var watched: OpenFile?
  private var version: Int?

  init(_ file: DatabaseFile) {
    self.file = file
    // If this look fails, the first one that succeeds counts as a change.
    _ = try? hasChanged()
  }

  mutating func hasChanged() throws -> Bool {
    do {
      if watched.map({ file.stillHolds($0) }) != true {
        version = nil
        watched = try file.open(busyTimeout: .zero)
      }
      let earlier = version
      version = try watched?.connection.integer("PRAGMA data_version")
      return version != earlier
    } catch let error as PlacesError where error.code == .busy {
      // A writer is committing, and the next look will see the result.
      return false
    }
  }
}
