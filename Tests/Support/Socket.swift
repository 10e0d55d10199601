import Foundation
import PlacesDB

/// A blocking TCP socket on the loopback address, for one thread at a time.
package final class Socket: @unchecked Sendable {
  private static let closed = PlacesError(.unavailable, "the connection was closed")

  private let descriptor: Int32
  private var received = [UInt8](repeating: 0, count: 1 << 16)
  private var unread = 0..<0

  private init(descriptor: Int32) {
    self.descriptor = descriptor
    var isOn: Int32 = 1
    setsockopt(descriptor, Int32(IPPROTO_TCP), TCP_NODELAY, &isOn, 4)
    _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
  }

  private convenience init(port: Int, attach: (Int32, UnsafePointer<sockaddr>?, socklen_t) -> Int32) throws {
    let stream: Int32 = 1
    self.init(descriptor: socket(AF_INET, stream, 0))
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_port = UInt16(port).bigEndian
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    let result = withUnsafeBytes(of: address) {
      attach(descriptor, $0.bindMemory(to: sockaddr.self).baseAddress, socklen_t($0.count))
    }
    guard result == 0 else { throw PlacesError(.unavailable, "port \(port): \(systemMessage(errno))") }
  }

  deinit { close(descriptor) }

  package static func connecting(to port: Int) throws -> Socket { try Socket(port: port, attach: connect) }

  /// On a free port.
  package static func listening() throws -> Socket {
    try Socket(port: 0) { bind($0, $1, $2) == 0 ? listen($0, 16) : -1 }
  }

  package var port: Int {
    var address = sockaddr_in()
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    _ = withUnsafeMutableBytes(of: &address) {
      getsockname(descriptor, $0.bindMemory(to: sockaddr.self).baseAddress, &length)
    }
    return Int(UInt16(bigEndian: address.sin_port))
  }

  package func nextClient() -> Socket? {
    let client = accept(descriptor, nil, nil)
    return client < 0 ? nil : Socket(descriptor: client)
  }

  /// A test of a broken server then fails instead of hanging.
  package func limitWaiting(toSeconds seconds: Int) {
    var time = timeval(tv_sec: seconds, tv_usec: 0)
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &time, socklen_t(MemoryLayout<timeval>.size))
  }

  /// Reads all that comes, and says whether the other end then closed the connection.
  package func waitUntilClosed() -> Bool {
    var count: Int
    repeat { count = recv(descriptor, &received, 1 << 16, 0) } while count > 0
    return count == 0 || errno == ECONNRESET
  }

  /// Also wakes a thread that waits on it.
  package func shutDown() { shutdown(descriptor, Int32(SHUT_RDWR)) }

  package func write(_ bytes: [UInt8]) throws {
    guard send(descriptor, bytes, bytes.count, Int32(MSG_NOSIGNAL)) == bytes.count else { throw Self.closed }
  }

  package func read(_ count: Int) throws -> [UInt8] {
    var bytes: [UInt8] = []
    while bytes.count < count {
      try fill()
      let taken = unread.prefix(count - bytes.count)
      bytes += received[taken]
      unread = unread.dropFirst(taken.count)
    }
    return bytes
  }

  /// Up to the next CR LF, without it.
  package func readLine() throws -> String {
    var line: [UInt8] = []
    while line.last != UInt8(ascii: "\n") {
      try fill()
      line += try read(
        (received[unread].firstIndex(of: UInt8(ascii: "\n")) ?? unread.upperBound - 1) + 1 - unread.lowerBound)
    }
    return String(decoding: line.dropLast(2), as: UTF8.self)
  }

  private func fill() throws {
    guard unread.isEmpty else { return }
    let count = recv(descriptor, &received, 1 << 16, 0)
    guard count > 0 else { throw Self.closed }
    unread = 0..<count
  }
}
