import Foundation
import PlacesDB

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// The transport that is used unless another is given.
///
/// It uses a delegate and a deadline of its own: on Linux, cancelling `data(for:)` can crash, and
/// `timeoutIntervalForResource` is ignored.
package final class URLSessionTransport: HTTPTransport {
  private let exchanges = Exchanges()
  private let session: URLSession

  package init(configuration: URLSessionConfiguration = .ephemeral) {
    configuration.urlCache = nil
    configuration.httpShouldSetCookies = false
    session = URLSession(configuration: configuration, delegate: exchanges, delegateQueue: nil)
  }

  deinit { session.finishTasksAndInvalidate() }

  package func send(_ request: HTTPRequest) async throws -> HTTPResponse { try await send(request, receiver: nil) }

  /// Hands a successful answer's body to `receiver` as it arrives. The request's time-out then limits only a silence.
  func send(_ request: HTTPRequest, receiver: BodyReceiver?) async throws -> HTTPResponse {
    var message = URLRequest(url: request.url)
    // The session's own time-out is put far off, so that the deadline below always comes first.
    // On Linux, one that is given to the request's initialiser is ignored.
    message.timeoutInterval = request.timeout / .seconds(1) + 7 * 86_400
    message.allHTTPHeaderFields = request.headers
    let task = session.dataTask(with: message)
    let id = task.taskIdentifier
    let (results, sink) = AsyncThrowingStream.makeStream(of: HTTPResponse.self)
    exchanges.open.withLock {
      $0[id] = Exchanges.Exchange(byteLimit: request.byteLimit, receiver: receiver, sink: sink)
    }
    let deadline = Task { [exchanges] in
      var seenCount: Int?
      while case let count = exchanges.open.withLock({ $0[id]?.streamedCount }), count != seenCount {
        seenCount = count
        try await Task.sleep(for: request.timeout)
      }
      let seconds = (request.timeout / .seconds(1)).plainText(decimals: 1)
      let cause = receiver == nil ? "no complete answer within \(seconds) s" : "nothing came for \(seconds) s"
      sink.finish(throwing: TransientFailure(cause: cause, kind: .tooSlow))
    }
    defer {
      deadline.cancel()
      if exchanges.open.withLock({ $0.removeValue(forKey: id) })?.isComplete != true { task.cancel() }
    }
    task.resume()
    for try await response in results { return response }
    throw CancellationError()
  }
}

/// Takes a piece of a body, and how many bytes came before it. `head` is the answer without its body.
typealias BodyReceiver = @Sendable (_ piece: Data, _ offset: Int, _ head: HTTPResponse) throws -> Void

private final class Exchanges: NSObject, URLSessionDataDelegate, Sendable {
  struct Exchange {
    let byteLimit: Int
    let receiver: BodyReceiver?
    let sink: AsyncThrowingStream<HTTPResponse, any Error>.Continuation
    var body = Data()
    var streamedCount = 0
    var isComplete = false

    mutating func take(_ piece: Data, of response: URLResponse?) throws {
      if let receiver, let response = response as? HTTPURLResponse, (200..<300).contains(response.statusCode) {
        try receiver(piece, streamedCount, HTTPResponse(response, body: Data()))
        streamedCount += piece.count
        return
      }
      body.append(piece)
      guard body.count > byteLimit else { return }
      throw PlacesError(.limitExceeded, "the answer is larger than \(byteLimit >> 20) MiB")
    }
  }

  let open = Locked<[Int: Exchange]>([:])

  func urlSession(_ session: URLSession, dataTask task: URLSessionDataTask, didReceive data: Data) {
    do {
      try open.withLock { try $0[task.taskIdentifier]?.take(data, of: task.response) }
    } catch {
      // More arrives even after cancelling, and must find nothing to add to.
      let failed = open.withLock { $0.removeValue(forKey: task.taskIdentifier) }
      // At once: on a busy machine the waiting task may not run for a while, and the session would go on buffering.
      task.cancel()
      failed?.sink.finish(throwing: error)
    }
  }

  func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
    let exchange = open.withLock { open in
      open[task.taskIdentifier]?.isComplete = true
      return open[task.taskIdentifier]
    }
    guard error == nil, let response = task.response as? HTTPURLResponse else {
      return exchange?.sink.finish(throwing: PlacesError(.unavailable, error?.localizedDescription ?? "no answer"))
        ?? ()
    }
    exchange?.sink.yield(HTTPResponse(response, body: exchange?.body ?? Data()))
  }

  func urlSession(
    _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
    newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
  ) {
    completionHandler(nil)
  }

  /// A demand for a password would otherwise hang the request.
  func urlSession(
    _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
    completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
  ) {
    guard let response = challenge.failureResponse as? HTTPURLResponse else {
      return completionHandler(.performDefaultHandling, nil)
    }
    open.withLock { $0[task.taskIdentifier] }?.sink.yield(HTTPResponse(response, body: Data()))
    completionHandler(.cancelAuthenticationChallenge, nil)
  }
}

extension HTTPResponse {
  fileprivate init(_ response: HTTPURLResponse, body: Data) {
    let headers = response.allHeaderFields.map { ($0.key as? String ?? "", $0.value as? String ?? "") }
    self.init(status: response.statusCode, headers: Dictionary(headers) { first, _ in first }, body: body)
  }
}
