import Foundation
import PlacesDB
import PlacesIngest
import PlacesService

/// A bar with an estimate on a terminal, and a plain line now and then anywhere else.
final class ProgressDisplay: Sendable {
  private struct Shown {
    var activity = ""
    var at = Duration.zero
  }

  private let isTerminal = isatty(STDERR_FILENO) == 1 && environment("TERM") != "dumb"
  private let start = ContinuousClock.now
  private let last = Locked(Shown())

  func show(_ progress: IngestProgress) {
    let elapsed = ContinuousClock.now - start
    let isDue = last.withLock { last in
      guard last.activity != progress.activity || elapsed - last.at > .seconds(isTerminal ? 0.1 : 10) else {
        return false
      }
      last = Shown(activity: progress.activity, at: elapsed)
      return true
    }
    guard isDue else { return }
    let status = Self.status(of: progress, after: elapsed)
    guard isTerminal else { return Terminal.say(status) }
    let filled = Int(progress.fraction * 20)
    let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: 20 - filled)
    Terminal.send(
      "\r" + "\(bar) \(status.printable)".fitted(to: (Terminal.width(of: STDERR_FILENO) ?? 80) - 1) + "\u{1b}[K")
  }

  func say(_ message: String) {
    clear()
    Terminal.say(message)
  }

  func say(_ notice: Notice) {
    clear()
    Terminal.say([notice])
  }

  func clear() { if isTerminal { Terminal.send("\r\u{1b}[K") } }

  var elapsedText: String { Self.text(seconds: (ContinuousClock.now - start) / .seconds(1)) }

  static func status(of progress: IngestProgress, after elapsed: Duration) -> String {
    let canEstimate = elapsed > .seconds(1) && (0.001..<1).contains(progress.fraction)
    let estimate =
      canEstimate ? ", about \(text(seconds: elapsed / .seconds(1) * (1 / progress.fraction - 1))) left" : ""
    let count = progress.articleCount > 0 ? ", " + progress.articleCount.counting("article") : ""
    return "\(Int(progress.fraction * 100))%\(estimate)\(count): \(progress.activity)"
  }

  private static func text(seconds: Double) -> String {
    if seconds < 90 { return "\(seconds.plainText(decimals: seconds < 10 ? 1 : 0)) s" }
    return seconds < 5400
      ? "\((seconds / 60).plainText(decimals: 0)) min" : "\((seconds / 3600).plainText(decimals: 1)) h"
  }
}
