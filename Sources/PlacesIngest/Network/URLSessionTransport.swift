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

  package init() {
    let configuration = URLSessionConfiguration.ephemeral
    configuration.urlCache = nil
    configuration.httpShouldSetCookies = false
    session = URLSession(configuration: configuration, delegate: exchanges, delegateQueue: nil)
  }

  deinit { session.finishTasksAndInvalidate() }

  package func send(_ request: HTTPRequest) async throws -> HTTPResponse {
    // The session's own time-out is put far off, so that the deadline below always comes first.
    var message = URLRequest(url: request.url, timeoutInterval: request.timeout / .seconds(1) + 3600)
    message.allHTTPHeaderFields = request.headers
    let task = session.dataTask(with: message)
    let (results, sink) = AsyncThrowingStream.makeStream(of: HTTPResponse.self)
    exchanges.open.withLock { $0[task.taskIdentifier] = Exchanges.Exchange(byteLimit: request.byteLimit, sink: sink) }
    let deadline = Task {
      try await Task.sleep(for: request.timeout)
      let seconds = (request.timeout / .seconds(1)).plainText(decimals: 1)
      sink.finish(throwing: TransientFailure(cause: "no complete answer within \(seconds) s", kind: .tooSlow))
    }
    defer {
      deadline.cancel()
      if exchanges.open.withLock({ $0.removeValue(forKey: task.taskIdentifier) })?.isComplete != true { task.cancel() }
    }
    task.resume()
    for try await response in results { return response }
    throw CancellationError()
  }
}

private final class Exchanges: NSObject, URLSessionDataDelegate, Sendable {
  struct Exchange {
    let byteLimit: Int
    let sink: AsyncThrowingStream<HTTPResponse, any Error>.Continuation
    var body = Data()
    var isComplete = false
  }

  let open = Locked<[Int: Exchange]>([:])

  func urlSession(_ session: URLSession, dataTask task: URLSessionDataTask, didReceive data: Data) {
    let overfull = open.withLock { open -> Exchange? in
      open[task.taskIdentifier]?.body.append(data)
      guard let exchange = open[task.taskIdentifier], exchange.body.count > exchange.byteLimit else { return nil }
      // More arrives even after cancelling, and must find nothing to add to.
      return open.removeValue(forKey: task.taskIdentifier)
    }
    guard let overfull else { return }
    // At once: on a busy machine the waiting task may not run for a while, and the session would go on buffering.
    task.cancel()
    overfull.sink.finish(
      throwing: PlacesError(.limitExceeded, "the answer is larger than \(overfull.byteLimit >> 20) MiB"))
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
