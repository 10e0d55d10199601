import Foundation
import PlacesDB

/// A TCP socket that is bound and listens. libmicrohttpd could make it, but would not say why it failed.
final class ListeningSocket: Sendable {
  let descriptor: Int32
  /// In digits, as `127.0.0.1` or `::1`.
  let address: String
  let port: Int

  init(host: String, port: Int) throws {
    var hints = addrinfo()
    hints.ai_protocol = Int32(IPPROTO_TCP)
    var found: UnsafeMutablePointer<addrinfo>?
    let status = getaddrinfo(host, String(port), &hints, &found)
    guard status == 0, let target = found?.pointee else {
      let cause = String(cString: gai_strerror(status))
      throw PlacesError(.invalidInput, "'\(host)' is not an address (\(cause))").blaming(option: "host")
    }
    defer { freeaddrinfo(found) }

    descriptor = socket(target.ai_family, target.ai_socktype, target.ai_protocol)
    var isOn: Int32 = 1
    // So that a restart need not wait for the old connections to time out.
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &isOn, socklen_t(MemoryLayout<Int32>.size))
    _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
    var length = target.ai_addrlen
    guard bind(descriptor, target.ai_addr, length) == 0, listen(descriptor, SOMAXCONN) == 0,
      getsockname(descriptor, target.ai_addr, &length) == 0
    else {
      let code = errno
      close(descriptor)
      throw PlacesError(.unavailable, "cannot listen on port \(port) of \(host): \(systemMessage(code))")
        .suggesting(code == EADDRINUSE || code == EACCES ? .useOtherPort : nil)
    }
    var name = [UInt8](repeating: 0, count: Int(NI_MAXHOST))
    var service = [UInt8](repeating: 0, count: Int(NI_MAXSERV))
    getnameinfo(
      target.ai_addr, length, &name, socklen_t(NI_MAXHOST), &service, socklen_t(NI_MAXSERV),
      NI_NUMERICHOST | NI_NUMERICSERV)
    address = String(decoding: name.prefix { $0 != 0 }, as: UTF8.self)
    self.port = Int(String(decoding: service.prefix { $0 != 0 }, as: UTF8.self)) ?? port
  }

  deinit { close(descriptor) }

  /// Newcomers are then refused at once, where the system allows that. The descriptor stays open for libmicrohttpd.
  func stopListening() { shutdown(descriptor, Int32(SHUT_RDWR)) }

  /// Where this machine reaches it.
  var url: String {
    let host = ["0.0.0.0": "127.0.0.1", "::": "::1"][address] ?? address
    return host.contains(":") ? "http://[\(host)]:\(port)/" : "http://\(host):\(port)/"
  }
}
