import PlacesDB
import PlacesExport

/// An answer, whole in memory.
struct Response {
  var status = 200
  var headers = [String: String](minimumCapacity: 8)
  var body: TextBuffer

  init(_ body: TextBuffer, mediaType: String) {
    self.body = body
    headers["Content-Type"] = mediaType.hasPrefix("text/") ? mediaType + "; charset=utf-8" : mediaType
  }

  init(_ text: String, mediaType: String) {
    self.init(TextBuffer(), mediaType: mediaType)
    body.append(text)
  }

  init(bytes: [UInt8], mediaType: String) {
    self.init(TextBuffer(), mediaType: mediaType)
    bytes.withUnsafeBytes(body.append(bytes:))
  }

  init(_ json: JSON) { self.init("\(json)\n", mediaType: "application/json") }

  /// Without a body.
  init(status: Int) {
    self.status = status
    body = TextBuffer()
  }
}
