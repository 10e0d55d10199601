/// A moment as the file stores it, so that it compares the same before and after a round trip.
package struct Timestamp: Sendable, Hashable, Comparable {
  package static let distantPast = Timestamp(milliseconds: .min)
  package static let distantFuture = Timestamp(milliseconds: .max)

  package let milliseconds: Int

  package init(milliseconds: Int) { self.milliseconds = milliseconds }
  package init(_ date: Date) { milliseconds = Int(max(-1e15, min(1e15, date.timeIntervalSince1970 * 1000))) }

  package var date: Date { Date(timeIntervalSince1970: Double(milliseconds) / 1000) }

  /// A date in the future came from a wrong clock, and is newer than nothing.
  package func isNewer(than other: Timestamp, now: Timestamp) -> Bool { self > other && self <= now }

  func isNoOlder(than other: Timestamp, now: Timestamp) -> Bool { self == other || isNewer(than: other, now: now) }

  package static func < (left: Timestamp, right: Timestamp) -> Bool { left.milliseconds < right.milliseconds }
}
