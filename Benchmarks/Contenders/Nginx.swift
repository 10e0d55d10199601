import Foundation
import PlacesDB
import PlacesTestSupport

/// nginx on loopback, which answers every request with one file, for as long as the value lives.
final class Nginx {
  let url: String
  private let scratch = Scratch()
  private let process: ChildProcess

  /// Whether `sendfile` is quicker depends on the size, so both are tried.
  init(fileBytes: Int, usesSendfile: Bool) throws {
    let port = try Socket.listening().port
    url = "http://127.0.0.1:\(port)/"
    let file = try scratch.write(String(repeating: "x", count: fileBytes), to: "answer.json")
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map { "\($0)_temp_path \($0);" }
    let settings = """
      daemon off; worker_processes auto; pid nginx.pid; error_log stderr;
      events {}
      http {
        \(folders.joined(separator: " "))
        access_log off; keepalive_requests 100000000; open_file_cache max=10; output_buffers 1 128k;
        sendfile \(usesSendfile ? "on" : "off"); tcp_nopush on;
        server { listen 127.0.0.1:\(port) reuseport; location = /v1/near { alias \(file.path); } }
      }
      """
    process = try ChildProcess([
      "nginx", "-p", scratch.folder.path, "-c", scratch.write(settings, to: "nginx.conf").path,
    ])
    guard eventually({ (try? HTTPClient(port: port).get("/v1/near"))?.body.count == fileBytes }) else {
      process.send(SIGTERM)
      throw PlacesError(.unavailable, "nginx does not answer: \(try process.wait().errors)")
    }
  }

  deinit {
    process.send(SIGTERM)
    _ = try? process.wait()
  }
}
