/// A request, decoded. It must not be kept after it has been answered.
struct Request {
  /// A parameter of the query or of a form.
  struct Field {
    let name: String
    let value: String
    /// Whether it has not even an equals sign.
    var isBare = false
  }

  let method: String
  let path: String
  let fields: [Field]
  /// By their names in small letters.
  let headers: [String: String]
  let body: [UInt8]
  /// Reads the body as a form, or gives `nil` if it is none. A file may come with a form's media type, as curl sends it.
  let form: () -> [Field]?
}
