/// What the server takes on. docs/server.md states these.
package struct Limits: Sendable {
  package var connectionCount = 256
  /// The request line and the headers.
  package var headBytes = 32 << 10
  package var bodyBytes = 16 << 20
  package var answerBytes = 64 << 20
  /// All bodies and answers that are on their way.
  package var heldBytes = 256 << 20
  package var articleCount = 10_000

  /// For each of: a request's head to arrive, its body to arrive, and its answer to be read.
  package var transferTime = Duration.seconds(30)
  package var queryTime = Duration.seconds(10)
  /// For what has to wait for a wiki, or for the file's writer.
  package var changeTime = Duration.seconds(60)

  package init() {}
}
