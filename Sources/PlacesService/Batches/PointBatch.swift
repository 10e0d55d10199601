import Dispatch
import PlacesDB
import PlacesExport

/// Many positions, for each of which a program wants one row. A position may be missing.
package struct PointBatch: Sendable {
  /// Points that one thread answers for together: enough to pay for preparing a question, and soon done if cancelled.
  private static let runLength = 512

  package let rowCount: Int
  /// The first few that are not missing, which a notice takes as a sample.
  let firstPositions: [Coordinate]
  /// Those that are not missing, with neighbours together, so that they find each other's nodes and records at hand.
  private let points: [BatchPoint]

  /// A latitude or a longitude that is NaN is a missing position. Any other that is out of range is an error.
  package init(latitudes: [Double], longitudes: [Double]) throws {
    rowCount = latitudes.count
    var points: [BatchPoint] = []
    points.reserveCapacity(rowCount)
    for (index, (latitude, longitude)) in zip(latitudes, longitudes).enumerated() {
      guard !latitude.isNaN, !longitude.isNaN else { continue }
      do {
        points.append(BatchPoint(index: index, position: try Coordinate(latitude: latitude, longitude: longitude)))
      } catch let error as PlacesError {
        throw error.concerning("the position at index \(index)")
      }
    }
    firstPositions = points.prefix(PassedOverNotice.maximumQueryCount + 1).map(\.position)
    self.points = points.inZOrder()
  }

  /// Does the work for each run of points, on every core, and hands each product to `receive` on one thread at a time.
  func forEachRun<Product>(
    until cancellation: Cancellation, work: @Sendable (ArraySlice<BatchPoint>) throws -> Product,
    receive: @Sendable (Product, ArraySlice<BatchPoint>) -> Void
  ) throws {
    let failure = Locked<(any Error)?>(nil)
    DispatchQueue.concurrentPerform(iterations: (points.count + Self.runLength - 1) / Self.runLength) { number in
      guard failure.withLock({ $0 == nil }) else { return }
      let run = points.dropFirst(number * Self.runLength).prefix(Self.runLength)
      let product = Result { try cancellation.run { try work(run) } }
      failure.withLock { failure in
        switch product {
        case .success(let product): receive(product, run)
        case .failure(let error): failure = failure ?? error
        }
      }
    }
    if let error = failure.withLock({ $0 }) { throw error }
  }
}

extension [BatchPoint] {
  private static let digitBitCount = 11

  /// Along a Z-order curve whose cells are a few hundred metres wide. A radix sort takes a tenth of `sorted`'s time.
  fileprivate func inZOrder() -> [BatchPoint] {
    var keyed = indices.map { (key: self[$0].position.zOrderKey, place: $0) }
    var spare = keyed
    let digitCount = 1 << Self.digitBitCount
    for shift in stride(from: 0, to: UInt32.bitWidth, by: Self.digitBitCount) {
      func digit(of key: UInt32) -> Int { Int(key >> shift) & (digitCount - 1) }
      var starts = [Int](repeating: 0, count: digitCount + 1)
      for entry in keyed { starts[digit(of: entry.key) + 1] += 1 }
      for digit in 0..<digitCount { starts[digit + 1] += starts[digit] }
      for entry in keyed {
        spare[starts[digit(of: entry.key)]] = entry
        starts[digit(of: entry.key)] += 1
      }
      swap(&keyed, &spare)
    }
    return keyed.map { self[$0.place] }
  }
}

extension Coordinate {
  /// Sixteen bits of the latitude and of the longitude, in turns.
  fileprivate var zOrderKey: UInt32 {
    func spread(_ share: Double) -> UInt32 {
      var bits = UInt32(share * Double(UInt16.max))
      bits = (bits | bits << 8) & 0x00ff_00ff
      bits = (bits | bits << 4) & 0x0f0f_0f0f
      bits = (bits | bits << 2) & 0x3333_3333
      return (bits | bits << 1) & 0x5555_5555
    }
    return spread((latitude + 90) / 180) << 1 | spread((longitude + 180) / 360)
  }
}
