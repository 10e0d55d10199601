import PlacesDB

/// Says which stored things need not be fetched again.
struct Freshness {
  /// `nil` unless whatever is older is to be fetched again.
  let since: Timestamp?
  let clock: any IngestClock

  var isRefreshing: Bool { since != nil }

  /// A date in the future came from a wrong clock, so it says nothing about age.
  var dates: ClosedRange<Timestamp> {
    guard let since else { return .distantPast ... .distantFuture }
    return since...max(since, Timestamp(clock.now))
  }

  func includes(_ article: Article) -> Bool { article.record.fetchedAt.map(dates.contains) ?? false }

  func includes(_ patch: Patch) -> Bool { patch.state != .thinned && dates.contains(patch.fetchedAt) }
}
