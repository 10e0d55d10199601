import PlacesIngest

/// A ``FakeWiki`` whose answers take time on a ``TestClock``: some for each request, and some for each `cirrusdoc`.
package struct SlowWiki: HTTPTransport {
  private let wiki: FakeWiki
  private let clock: TestClock
  private let latency: Double
  private let secondsPerDocument: Double

  /// A small real wiki takes about 6 ms for a document.
  package init(_ wiki: FakeWiki, clock: TestClock, latency: Double = 0.1, secondsPerDocument: Double = 0.006) {
    self.wiki = wiki
    self.clock = clock
    self.latency = latency
    self.secondsPerDocument = secondsPerDocument
  }

  package func send(_ request: HTTPRequest) throws -> HTTPResponse {
    let countBefore = documentCount
    defer { clock.sleep(seconds: latency + Double(documentCount - countBefore) * secondsPerDocument) }
    return try wiki.send(request)
  }

  private var documentCount: Int { wiki.documentCounts.values.reduce(0, +) }
}
