import Foundation
import PlacesDB
import PlacesIngest

/// Time passes only when someone sleeps.
package final class TestClock: IngestClock {
  private let elapsed = Locked(0.0)
  /// 28 May 2026, 20:26:40 UTC.
  private let start = Locked(Date(timeIntervalSince1970: 1_780_000_000))

  package init() {}

  package var uptime: Double { elapsed.withLock { $0 } }
  package var now: Date { start.withLock { $0 } + uptime }

  package func sleep(seconds: Double) { elapsed.withLock { $0 += seconds } }

  /// Changes the date, as a user or a time server may.
  package func setAhead(days: Double) { start.withLock { $0 += days * 86_400 } }
}
