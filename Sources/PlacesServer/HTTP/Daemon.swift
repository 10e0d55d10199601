import Foundation
import PlacesDB
import PlacesMicroHTTPD

/// Speaks HTTP on a socket, through libmicrohttpd, and hands each whole request to a ``Site``.
final class Daemon: @unchecked Sendable {
  /// A request whose body is still arriving.
  private final class Upload {
    var body: [UInt8] = []
    /// Then the rest is passed over, since an answer cannot be sent in the middle of it.
    var isTooLarge = false
  }

  /// Dropped connections take a moment to close, and newcomers must not be turned away meanwhile.
  private static let spareConnectionCount = 128
  private static let watchInterval = DispatchTimeInterval.milliseconds(50)
  private static let gracePeriod = Duration.seconds(1)

  let clients: Clients
  private let socket: ListeningSocket
  private let site: Site
  private let limits: Limits
  private let watch = DispatchSource.makeTimerSource(queue: .global())
  /// Only `init` and `stop` use it.
  private var handle: OpaquePointer?

  /// It runs until ``stop()``, which must be called.
  init(on socket: ListeningSocket, serving site: Site, limits: Limits) throws {
    self.socket = socket
    self.site = site
    self.limits = limits
    clients = Clients(limits: limits)
    watch.setEventHandler { @Sendable [clients] in clients.enforceDeadlines() }
    watch.schedule(deadline: .now(), repeating: Self.watchInterval)
    watch.resume()
    handle = start()
    guard handle != nil else { throw PlacesError(.unavailable, "libmicrohttpd cannot start: \(systemMessage(errno))") }
  }

  /// Answers that are under way get a moment to finish.
  func stop() {
    guard let handle else { return }
    self.handle = nil
    MHD_quiesce_daemon(handle)
    let end = ContinuousClock.now + Self.gracePeriod
    while clients.isBusy, ContinuousClock.now < end { Thread.sleep(forTimeInterval: 0.01) }
    clients.dropAll()
    MHD_stop_daemon(handle)
    watch.cancel()
  }

  private func start() -> OpaquePointer? {
    let onRequest: MHD_AccessHandlerCallback = { context, connection, path, method, _, piece, pieceSize, state in
      guard let context, let connection, let path, let method, let pieceSize, let state else { return places_no }
      let daemon = Unmanaged<Daemon>.fromOpaque(context).takeUnretainedValue()
      let exchange = Exchange(connection: connection)
      guard let upload = state.pointee.map({ Unmanaged<Upload>.fromOpaque($0).takeUnretainedValue() }) else {
        state.pointee = Unmanaged.passRetained(Upload()).toOpaque()
        return daemon.receiveHead(in: exchange) ? places_yes : places_no
      }
      guard pieceSize.pointee > 0 else {
        let isSent = daemon.answer(String(cString: method), at: String(cString: path), upload, in: exchange)
        return isSent ? places_yes : places_no
      }
      daemon.receive(UnsafeRawBufferPointer(start: piece, count: pieceSize.pointee), of: upload, in: exchange)
      pieceSize.pointee = 0
      return places_yes
    }
    let onCompletion: MHD_RequestCompletedCallback = { context, connection, state, _ in
      guard let context, let connection else { return }
      if let upload = state?.pointee { Unmanaged<Upload>.fromOpaque(upload).release() }
      state?.pointee = nil
      let clients = Unmanaged<Daemon>.fromOpaque(context).takeUnretainedValue().clients
      clients.wait(for: places_connection_socket(connection))
    }
    let onConnection: MHD_NotifyConnectionCallback = { context, connection, _, event in
      guard let context else { return }
      let clients = Unmanaged<Daemon>.fromOpaque(context).takeUnretainedValue().clients
      let socket = places_connection_socket(connection)
      if event == places_connection_started { clients.add(socket) } else { clients.remove(socket) }
    }
    return places_start_daemon(
      socket.descriptor, UInt32(limits.connectionCount + Self.spareConnectionCount), limits.headBytes, onRequest,
      onCompletion, onConnection, Unmanaged.passUnretained(self).toOpaque())
  }

  /// Says whether the connection can go on.
  private func receiveHead(in exchange: Exchange) -> Bool {
    clients.wait(for: exchange.socket)
    return exchange.declaredBodyBytes <= limits.bodyBytes || exchange.send(site.refusal(.tooLarge(limits)))
  }

  private func receive(_ piece: UnsafeRawBufferPointer, of upload: Upload, in exchange: Exchange) {
    upload.isTooLarge = upload.isTooLarge || upload.body.count + piece.count > limits.bodyBytes
    if upload.isTooLarge { upload.body = [] } else { upload.body += piece }
    clients.hold(upload.body.count, for: exchange.socket)
  }

  private func answer(_ method: String, at path: String, _ upload: Upload, in exchange: Exchange) -> Bool {
    guard !upload.isTooLarge else { return exchange.send(site.refusal(.tooLarge(limits))) }
    let response = site.response(to: exchange.request(method: method, path: path, body: upload.body)) { time in
      clients.beginWork(for: exchange.socket, lasting: time)
    }
    upload.body = []
    clients.wait(for: exchange.socket, holding: response.body.count)
    return exchange.send(response)
  }
}
