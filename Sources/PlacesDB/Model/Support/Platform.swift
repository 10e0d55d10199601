// Everything that differs between platforms. The library's API is written in URL, Date and Data.
import PlacesSQLite

#if canImport(FoundationEssentials)
  @_exported import FoundationEssentials
#else
  @_exported import Foundation
#endif
#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

extension Double {
  package var sine: Double { sin(self) }
  package var cosine: Double { cos(self) }
  package var arcsine: Double { asin(Swift.max(-1, Swift.min(1, self))) }
  package var binaryLogarithm: Double { log2(self) }
  package var radians: Double { self * (.pi / 180) }
  package var degrees: Double { self * (180 / .pi) }

  /// The Web Mercator ordinate of a latitude in radians, and its inverse.
  var mercator: Double { asinh(tan(self)) }
  var inverseMercator: Double { atan(sinh(self)) }

  package func raised(to exponent: Double) -> Double { pow(self, exponent) }
  package static func angle(y: Double, x: Double) -> Double { atan2(y, x) }
}

/// A value behind a mutex. Thread Sanitizer does not understand `Synchronization.Mutex`.
package final class Locked<Value>: @unchecked Sendable {
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  /// The mutex already makes access exclusive.
  @exclusivity(unchecked) private var value: Value

  package init(_ value: Value) {
    self.value = value
    pthread_mutex_init(mutex, nil)
  }

  deinit {
    pthread_mutex_destroy(mutex)
    mutex.deallocate()
  }

  package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return try body(&value)
  }
}

package func systemMessage(_ code: Int32) -> String { String(cString: strerror(code)) }

func isFileTooLarge(_ code: Int32) -> Bool { code == EFBIG }

/// The size in bytes past which this process may not make a file grow, if there is one.
var fileSizeLimit: Int? {
  var limit = rlimit()
  #if canImport(Darwin)
    getrlimit(RLIMIT_FSIZE, &limit)
  #else
    getrlimit(Int32(RLIMIT_FSIZE.rawValue), &limit)
  #endif
  return limit.rlim_cur < 1 << 62 ? Int(limit.rlim_cur) : nil
}

/// Memory that the system supplies only as it is touched. Zero must be a valid value.
func allocateZeroed<Value: ~Copyable>(_ type: Value.Type, count: Int) -> UnsafeMutablePointer<Value> {
  guard let memory = calloc(count, MemoryLayout<Value>.stride) else { fatalError("there is no memory left") }
  return memory.bindMemory(to: type, capacity: count)
}

func freeZeroed(_ memory: UnsafeMutableRawPointer) { free(memory) }

/// How much one ``prefetch(_:)`` loads, at the least.
var cacheLineBytes: Int { 64 }

/// Asks the processor to start loading an address, which need not be valid.
@inline(__always)
func prefetch(_ address: UnsafeRawPointer) { places_prefetch(address) }

@inline(__always)
func prefetch(_ address: UnsafeRawPointer, byteCount: Int) {
  for line in 0..<(byteCount + cacheLineBytes - 1) / cacheLineBytes { prefetch(address + line * cacheLineBytes) }
}

func blockThread(milliseconds: Int) { usleep(UInt32(milliseconds * 1000)) }

/// Tells one file from another, whatever their paths.
struct FileIdentity: Sendable, Equatable {
  fileprivate let device: dev_t
  fileprivate let inode: ino_t
}

/// Changes whenever a file is written to.
struct FileModification: Sendable, Equatable {
  let nanoseconds: Int
  let byteCount: Int
}

/// What the system says of the file at a path.
package struct FileStatus: Sendable, Equatable {
  let identity: FileIdentity
  let modification: FileModification

  /// `nil` if nothing is at the path.
  package init?(path: String) {
    var status = stat()
    guard stat(path, &status) == 0 else { return nil }
    #if canImport(Darwin)
      let time = status.st_mtimespec
    #else
      let time = status.st_mtim
    #endif
    identity = FileIdentity(device: status.st_dev, inode: status.st_ino)
    modification = FileModification(
      nanoseconds: time.tv_sec &* 1_000_000_000 &+ time.tv_nsec, byteCount: Int(status.st_size))
  }
}
