import Foundation

/// The checksum that Wikimedia publishes for its dumps (FIPS 180-4). Foundation has none on Linux.
package struct SHA1 {
  private static let blockBytes = 64

  private var state: [UInt32] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476, 0xc3d2_e1f0]
  private var pending = Data()
  private var byteCount = 0

  package init() {}

  package mutating func add(_ bytes: Data) {
    byteCount += bytes.count
    let input = pending.isEmpty ? bytes : pending + bytes
    let wholeCount = input.count / Self.blockBytes * Self.blockBytes
    input.withUnsafeBytes { input in
      withUnsafeTemporaryAllocation(of: UInt32.self, capacity: 16) { words in
        for start in stride(from: 0, to: wholeCount, by: Self.blockBytes) {
          for index in 0..<16 {
            words[index] = input.loadUnaligned(fromByteOffset: start + index * 4, as: UInt32.self).bigEndian
          }
          compress(words)
        }
      }
    }
    pending = Data(input.dropFirst(wholeCount))
  }

  package var hexDigest: String {
    var padded = self
    let zeros = Data(count: (2 * Self.blockBytes - 9 - pending.count) % Self.blockBytes)
    padded.add([0x80] + zeros + withUnsafeBytes(of: UInt64(byteCount * 8).bigEndian) { Data($0) })
    return padded.state.map { String(format: "%08x", $0) }.joined()
  }

  /// The variables have the standard's names. `words` holds the last sixteen of its message schedule.
  private mutating func compress(_ words: UnsafeMutableBufferPointer<UInt32>) {
    var a = state[0]
    var b = state[1]
    var c = state[2]
    var d = state[3]
    var e = state[4]
    @inline(__always) func round(_ t: Int, f: UInt32, k: UInt32) {
      if t >= 16 {
        let mixed = words[(t &- 3) & 15] ^ words[(t &- 8) & 15] ^ words[(t &- 14) & 15] ^ words[t & 15]
        words[t & 15] = mixed.rotatedLeft(1)
      }
      let next = a.rotatedLeft(5) &+ f &+ e &+ k &+ words[t & 15]
      e = d
      d = c
      c = b.rotatedLeft(30)
      b = a
      a = next
    }
    for t in 0..<20 { round(t, f: (b & c) | (~b & d), k: 0x5a82_7999) }
    for t in 20..<40 { round(t, f: b ^ c ^ d, k: 0x6ed9_eba1) }
    for t in 40..<60 { round(t, f: (b & c) | (b & d) | (c & d), k: 0x8f1b_bcdc) }
    for t in 60..<80 { round(t, f: b ^ c ^ d, k: 0xca62_c1d6) }
    state[0] &+= a
    state[1] &+= b
    state[2] &+= c
    state[3] &+= d
    state[4] &+= e
  }
}

extension UInt32 {
  @inline(__always) fileprivate func rotatedLeft(_ count: UInt32) -> UInt32 { self &<< count | self &>> (32 - count) }
}
