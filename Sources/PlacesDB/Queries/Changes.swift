extension PlacesDatabase {
  /// Gives an element when the file has changed since the last one, or since this call.
  ///
  /// The sequence tells of every commit, by this value, another one or another process, and of a file that was renamed
  /// into this one's place. Changes that come while the loop's body runs are told once. The sequence ends when its task
  /// is cancelled.
  ///
  ///     for try await _ in places.changes() { try await reload() }
  ///
  /// - Parameter interval: How often to look. Each look costs a few microseconds, and never waits for a writer.
  /// - Returns: A sequence for one consumer, which throws if the file is damaged or of a later release.
  public func changes(checkingEvery interval: Duration = .milliseconds(250)) -> AsyncThrowingStream<Void, any Error> {
    let detector = Locked(ChangeDetector(store.file))
    return AsyncThrowingStream {
      repeat {
        guard (try? await Task.sleep(for: interval)) != nil else { return nil }
      } while try !detector.withLock { try $0.hasChanged() }
      return ()
    }
  }
}
