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

  private static let watchInterval = DispatchTimeInterval.milliseconds(50)
  /// How long a connection that seems idle is given to show that a request was already on its way.
  private static let settlingTime = Duration.milliseconds(100)
  /// For telling the clients of interrupted requests, and again for their threads to end.
  private static let farewellTime = Duration.seconds(1)

  let clients: Clients
  private let socket: ListeningSocket
  private let site: Site
  private let limits: Limits
  private let watch = DispatchSource.makeTimerSource(queue: .global())
  private let isStopping = Locked(false)
  /// Set once, in `init`.
  private var handle: OpaquePointer?

  /// Starts a daemon that runs until ``stop()``, which must be called.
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

  /// Takes no more connections, and blocks while the requests that are under way finish. Slow ones get status 503.
  func stop() {
    let wasStopping = isStopping.withLock { isStopping in
      defer { isStopping = true }
      return isStopping
    }
    guard !wasStopping else { return }
    MHD_quiesce_daemon(handle)
    socket.stopListening()
    waitUntilIdle(atMost: limits.drainTime)
    clients.interruptAll()
    if clients.isBusy { waitUntilIdle(atMost: Self.farewellTime) }
    clients.dropAll()
    watch.cancel()
    // This joins every thread, and one that is slow to notice its interruption must not keep the process alive.
    let hasEnded = DispatchSemaphore(value: 0)
    Thread.detachNewThread { [self] in
      MHD_stop_daemon(handle)
      hasEnded.signal()
    }
    _ = hasEnded.wait(timeout: .now() + Self.farewellTime / .seconds(1))
  }

  private func waitUntilIdle(atMost time: Duration) {
    let start = ContinuousClock.now
    var lastBusy = start
    while !clients.isEmpty, .now - start < time, .now - lastBusy < Self.settlingTime {
      Thread.sleep(forTimeInterval: 0.01)
      if clients.isBusy { lastBusy = .now }
    }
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
      clients.waitForRequest(on: places_connection_socket(connection))
    }
    let onConnection: MHD_NotifyConnectionCallback = { context, connection, _, event in
      guard let context else { return }
      let clients = Unmanaged<Daemon>.fromOpaque(context).takeUnretainedValue().clients
      let socket = places_connection_socket(connection)
      if event == places_connection_started { clients.add(socket) } else { clients.remove(socket) }
    }
    return places_start_daemon(
      socket.descriptor, UInt32(limits.connectionCount + limits.spareConnectionCount), limits.headBytes, onRequest,
      onCompletion, onConnection, Unmanaged.passUnretained(self).toOpaque())
  }

  /// Says whether the connection can go on.
  private func receiveHead(in exchange: Exchange) -> Bool {
    clients.waitForTransfer(on: exchange.socket)
    return exchange.declaredBodyBytes <= limits.bodyBytes || exchange.send(site.refusal(.tooLarge(limits)))
  }

  private func receive(_ piece: UnsafeRawBufferPointer, of upload: Upload, in exchange: Exchange) {
    upload.isTooLarge = upload.isTooLarge || upload.body.count + piece.count > limits.bodyBytes
    if upload.isTooLarge { upload.body = [] } else { upload.body += piece }
    clients.hold(upload.body.count, for: exchange.socket)
  }

  private func answer(_ method: String, at path: String, _ upload: Upload, in exchange: Exchange) -> Bool {
    guard !upload.isTooLarge else { return exchange.send(site.refusal(.tooLarge(limits))) }
    var response = site.response(to: exchange.request(method: method, path: path, body: upload.body)) { time in
      clients.beginWork(for: exchange.socket, lasting: time)
    }
    upload.body = []
    if isStopping.withLock({ $0 }) { response.headers["Connection"] = "close" }
    clients.waitForTransfer(on: exchange.socket, holding: response.body.count)
    return exchange.send(response)
  }
}
