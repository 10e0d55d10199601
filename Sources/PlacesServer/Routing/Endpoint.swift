import PlacesService

/// What one route takes and does. Parsing, access and the OpenAPI document all come from this.
struct Endpoint: Sendable {
  enum Access {
    case anyone
    /// The route shows the user's own lists.
    case owner
    /// The route changes the file or asks a wiki, which only the owner may, and which can take longer.
    case change
  }

  /// One form that its answer can have.
  struct Content {
    let mediaType: String
    /// The name of this form's schema in schemas.json.
    var schema: String?

    static func json(_ schema: String) -> Content { Content(mediaType: "application/json", schema: schema) }
  }

  /// Stands in a path for a wiki's name.
  static let wikiPlaceholder = "{wiki}"

  var method = "GET"
  let path: String
  let summary: String
  var required: [AnyOption] = []
  var optional: [AnyOption] = []
  /// What it takes as the body, in words.
  var body: String?
  let contents: [Content]
  var access = Access.anyone
  /// Whether it reads the request's parameters itself, and so takes any.
  var readsOwnParameters = false
  /// Whether the answer stays the same while the server runs.
  var isFixed = false
  /// Whether the owner is given as much time for it as for a change.
  var isSlow = false
  let run: @Sendable (Call) throws -> Response

  /// What programs can rely on.
  static let api = commands + [picture, health] + mediaWiki
  /// What serves the page, and may change with it.
  static let pageData = map + saving + fetching
}
