extension PlacesDatabase {
  /// Says what has changed, whenever the file has changed since the last element or since this call.
  ///
  /// The sequence tells of every commit, by this value, another one or another process, and of a file that was renamed
  /// into this one's place. Changes that come while the loop's body runs are told once. The sequence ends when its task
  /// is cancelled.
  ///
  ///     for try await change in places.changes() where change.contains(.lists) { try await reloadLists() }
  ///
  /// - Parameter interval: How often to look. Each look costs a few microseconds, and never waits for a writer.
  /// - Returns: A sequence for one consumer, which throws if the file is damaged or of a later release.
  public func changes(checkingEvery interval: Duration = .milliseconds(250)) -> AsyncThrowingStream<Change, any Error> {
    let detector = Locked(ChangeDetector(store.file))
    return AsyncThrowingStream {
      while (try? await Task.sleep(for: interval)) != nil {
        if let change = try detector.withLock({ try $0.change() }) { return change }
      }
      return nil
    }
  }
}
