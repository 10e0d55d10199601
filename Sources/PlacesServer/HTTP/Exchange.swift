import PlacesDB
import PlacesMicroHTTPD

/// One request and its answer, as libmicrohttpd holds them. It is valid only during a callback.
struct Exchange {
  /// What libmicrohttpd's iterators fill.
  private final class Pairs {
    var names: [[UInt8]] = []
    var values: [[UInt8]] = []

    var fields: [Request.Field] {
      zip(names, values).map { name, value in
        Request.Field(name: String(decoding: name, as: UTF8.self), value: String(decoding: value, as: UTF8.self))
      }
    }

    static func at(_ context: UnsafeMutableRawPointer?) -> Pairs? {
      context.map { Unmanaged<Pairs>.fromOpaque($0).takeUnretainedValue() }
    }
  }

  private static let maximumFormFieldCount = 200

  let connection: OpaquePointer

  var socket: Int32 { places_connection_socket(connection) }

  var declaredBodyBytes: Int {
    let length = MHD_lookup_connection_value(connection, places_headers, "Content-Length")
    return length.map { Int(String(cString: $0)) ?? .max } ?? 0
  }

  func request(method: String, path: String, body: [UInt8]) -> Request {
    let pairs = fields(of: places_headers).map { ($0.name.lowercased(), $0.value) }
    return Request(
      method: method, path: path, fields: fields(of: places_query_arguments),
      headers: Dictionary(pairs) { $0 + ", " + $1 }, body: body, form: { form(in: body) })
  }

  /// Says whether it was taken.
  func send(_ response: Response) -> Bool {
    let bytes = response.body.bytes
    let release: MHD_ContentReaderFreeCallback = { $0.map { Unmanaged<TextBuffer>.fromOpaque($0).release() } }
    let reply = MHD_create_response_from_buffer_with_free_callback_cls(
      bytes.count, UnsafeMutableRawPointer(mutating: bytes.baseAddress), release,
      Unmanaged.passRetained(response.body).toOpaque())
    defer { MHD_destroy_response(reply) }
    // It refuses a value with a line break.
    for (name, value) in response.headers { MHD_add_response_header(reply, name, value) }
    return MHD_queue_response(connection, UInt32(response.status), reply) == places_yes
  }

  private func fields(of kind: MHD_ValueKind) -> [Request.Field] {
    let add: MHD_KeyValueIteratorN = { context, _, name, nameLength, value, valueLength in
      func text(_ start: UnsafePointer<CChar>?, _ count: Int) -> String {
        String(decoding: UnsafeRawBufferPointer(start: start, count: count), as: UTF8.self)
      }
      let field = Request.Field(name: text(name, nameLength), value: text(value, valueLength), isBare: value == nil)
      context?.assumingMemoryBound(to: [Request.Field].self).pointee.append(field)
      return places_yes
    }
    var fields: [Request.Field] = []
    withUnsafeMutablePointer(to: &fields) { _ = MHD_get_connection_values_n(connection, kind, add, $0) }
    return fields
  }

  /// `nil` if the body is no form, URL-encoded or multipart.
  private func form(in body: [UInt8]) -> [Request.Field]? {
    let add: MHD_PostDataIterator = { context, _, name, _, _, _, piece, offset, length in
      guard let pairs = Pairs.at(context), pairs.names.count < Exchange.maximumFormFieldCount else { return places_no }
      if offset == 0 || pairs.names.isEmpty {
        pairs.names.append(name.map { Array(String(cString: $0).utf8) } ?? [])
        pairs.values.append([])
      }
      pairs.values[pairs.values.count - 1] += UnsafeRawBufferPointer(start: piece, count: length)
      return places_yes
    }
    let pairs = Pairs()
    guard let parser = MHD_create_post_processor(connection, 4096, add, Unmanaged.passUnretained(pairs).toOpaque())
    else { return nil }
    let isRead = body.withUnsafeBytes { MHD_post_process(parser, $0.bindMemory(to: CChar.self).baseAddress, $0.count) }
    return MHD_destroy_post_processor(parser) == places_yes && isRead == places_yes ? pairs.fields : nil
  }
}
