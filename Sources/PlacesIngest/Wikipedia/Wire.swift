// The API's JSON, in format version 2. These types go no further than this folder.

/// A value that is `nil` where the API sends something else, as PHP's `[]` for an empty object.
struct Lenient<Value: Decodable>: Decodable {
  let value: Value?

  init(from decoder: any Decoder) throws { value = try? Value(from: decoder) }
}

/// A string or a number: `dim` and continuation values come as either.
struct Scalar: Decodable, Hashable {
  let text: String

  init(from decoder: any Decoder) throws {
    text =
      try (try? String(from: decoder)) ?? (try? Int(from: decoder)).map(String.init) ?? String(Double(from: decoder))
  }

  var count: Int? { Double(text).flatMap { (0...1e15).contains($0) ? Int($0) : nil } }
}

struct WireAnswer: Decodable {
  struct Message: Decodable {
    struct Details: Decodable {
      let values: [String]?
      /// The maximum value that a parameter may have.
      let curMax: Int?
    }

    let code: String
    let text: String?
    let info: String?
    let data: Lenient<Details>?
  }

  struct Query: Decodable {
    struct General: Decodable {
      let server: String
      let articlepath: String
    }

    struct Rights: Decodable {
      let url: String?
      let text: String?
    }

    struct SearchInfo: Decodable { let totalhits: Int? }
    struct SearchHit: Decodable { let pageid: Int? }

    let geosearch: [WirePosition]?
    let search: [SearchHit]?
    let searchinfo: SearchInfo?
    let pages: [WirePage]?
    let general: General?
    let rightsinfo: Rights?
  }

  let query: Query?
  let `continue`: [String: Scalar]?
  let errors: [Message]?
  /// A wiki too old for `errorformat` answers in this form.
  let error: Message?
  let warnings: Lenient<[Message]>?

  var errorCode: String? { (errors?.first ?? error)?.code }

  func warning(where isMeant: (_ code: String) -> Bool) -> Message? { warnings?.value?.first { isMeant($0.code) } }

  /// The wiki names the parameters that it does not know only in the text of a warning.
  func ignores(parameter name: String) -> Bool {
    (warnings?.value ?? []).contains { $0.code == "unrecognizedparams" && $0.text?.contains(name) == true }
  }

  /// A module that the wiki lacks is only a warning, beside otherwise normal data.
  var missingModules: Set<String> {
    Set((warnings?.value ?? []).filter { $0.code == "unrecognizedvalues" }.flatMap { $0.data?.value?.values ?? [] })
  }
}

/// A row of `list=geosearch`, or one of a page's `coordinates`.
struct WirePosition: Decodable {
  let pageid: Int?
  let ns: Int?
  let title: String?
  let lat: Double
  let lon: Double
  let globe: String?
  let type: String?
  let dim: Scalar?
}

struct WirePage: Decodable {
  struct Thumbnail: Decodable { let source: String }

  struct SearchDocument: Decodable {
    struct Source: Decodable {
      enum CodingKeys: String, CodingKey {
        case links = "incoming_links"
        case popularity = "popularity_score"
        case redirects = "redirect"
        case openingText = "opening_text"
        case revision = "version"
      }

      struct Redirect: Decodable {
        let namespace: Int
        let title: String
      }

      let links: Scalar?
      let popularity: Double?
      let redirects: Lenient<[Redirect]>?
      let openingText: Lenient<String>?
      /// The page's revision when it was indexed.
      let revision: Lenient<Int>?
    }

    let source: Lenient<Source>?
  }

  struct FileInfo: Decodable {
    struct Field: Decodable { let value: Lenient<String> }

    let descriptionurl: String?
    let extmetadata: Lenient<[String: Field]>?
  }

  let pageid: Int?
  let title: String?
  let missing: Bool?
  var ns: Int?
  var redirect: Bool?
  var length: Int?
  var lastrevid: Int?
  var description: String?
  var langlinkscount: Int?
  var thumbnail: Thumbnail?
  var pageimage: String?
  var pageprops: Lenient<[String: String]>?
  var cirrusdoc: [SearchDocument]?
  var coordinates: [WirePosition]?
  var extract: String?
  var imageinfo: [FileInfo]?

  /// Each round of a continued answer lists the page again, with only that round's properties.
  mutating func merge(_ later: WirePage) {
    ns = ns ?? later.ns
    redirect = redirect ?? later.redirect
    length = length ?? later.length
    lastrevid = lastrevid ?? later.lastrevid
    description = description ?? later.description
    langlinkscount = langlinkscount ?? later.langlinkscount
    thumbnail = thumbnail ?? later.thumbnail
    pageimage = pageimage ?? later.pageimage
    pageprops = pageprops ?? later.pageprops
    extract = extract ?? later.extract
    imageinfo = imageinfo ?? later.imageinfo
    if cirrusdoc?.isEmpty != false { cirrusdoc = later.cirrusdoc ?? cirrusdoc }
    if let more = later.coordinates { coordinates = (coordinates ?? []) + more }
  }
}
