/// Consecutive scalars that fold alike: one entry of `foldingTable`.
struct FoldingRun {
  private(set) var first: UInt32 = 0
  private(set) var countsUp = false
  private(set) var replacement: [UInt32] = []
  private var last: UInt32 = 0

  static func containing(_ scalar: UInt32) -> FoldingRun? {
    let index = all.partitionPoint { $0.last < scalar }
    return index < all.count && all[index].first <= scalar ? all[index] : nil
  }

  /// Read byte by byte, since a command that meets one accent pays for all of it.
  private static let all: [FoldingRun] = {
    var runs = [FoldingRun]()
    var run = FoldingRun()
    var field = 0
    var number = 0 as UInt32
    for byte in (foldingTable + " ").utf8 {
      if byte == UInt8(ascii: "+") {
        run.countsUp = true
      } else if byte >= UInt8(ascii: "0") {
        number = number << 4 | UInt32((byte & 15) + (byte >> 6) * 9)
      } else {
        if field == 0 {
          run.first = number
        } else if field == 1 {
          run.last = run.first + number
        } else {
          run.replacement.append(number)
        }
        field += 1
        number = 0
        guard byte != UInt8(ascii: ",") else { continue }
        runs.append(run)
        run = FoldingRun()
        field = 0
      }
    }
    return runs
  }()
}
