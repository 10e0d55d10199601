import Foundation
import PlacesCommon
import PlacesDB
import PlacesInput

/// Who made a picture, and on what terms.
struct PictureCredit {
  var author: String?
  var licence: String?
  var licenceURL: URL?
  var filePage: URL?
}

extension WikipediaSource {
  static let introductionsPerRequest = 20
  /// File names are long, and Wikimedia refuses addresses over 8 KB.
  static let creditsPerRequest = 10

  private static let pictureByteLimit = 2 << 20

  /// By page id, or `nil` if the wiki has no TextExtracts.
  func introductions(of pageIDs: [Int]) async throws -> [Int: String]? {
    let answer = try await api.pages([
      "pageids": pageIDs.map(String.init).joined(separator: "|"), "prop": "extracts", "exintro": "1",
      "explaintext": "1",
      "exlimit": String(Self.introductionsPerRequest),
    ])
    guard !answer.missingModules.contains("extracts") else { return nil }
    return answer.pages.reduce(into: [:]) { $0[$1.pageid ?? 0] = $1.missing == true ? "" : $1.extract?.trimmed }
  }

  /// By the file names given.
  func credits(ofFiles names: [String]) async throws -> [String: PictureCredit] {
    guard !names.isEmpty else { return [:] }
    // Not continued: for a single file, the continuation is its whole upload history.
    let pages =
      try await api.query([
        "titles": names.map { "File:" + $0 }.joined(separator: "|"), "prop": "imageinfo", "iiprop": "extmetadata|url",
        "iiextmetadatafilter": "Attribution|Artist|LicenseShortName|LicenseUrl",
      ]).query?.pages ?? []
    return names.reduce(into: [:]) { credits, name in
      // The answer has spaces for underscores, and the wiki's own word for "File".
      let info = pages.first { $0.title?.drop { $0 != ":" }.dropFirst() == name.replacing("_", with: " ")[...] }?
        .imageinfo?.first
      func field(_ key: String) -> String? { info?.extmetadata?.value?[key]?.value.value.flatMap(visibleText(ofHTML:)) }
      func link(_ address: String?) -> URL? {
        let url = address.flatMap { URL(string: $0, relativeTo: api.endpoint)?.absoluteURL }
        return url?.isWeb == true ? url : nil
      }
      // An attribution is the credit as its owner wants it worded.
      credits[name] = PictureCredit(
        author: field("Attribution") ?? field("Artist"), licence: field("LicenseShortName"),
        licenceURL: link(field("LicenseUrl")), filePage: link(info?.descriptionurl))
    }
  }

  /// A Wikimedia wiki's pictures come only from Wikimedia's hosts.
  func picture(at address: String, credit: PictureCredit) async throws -> Picture {
    guard let url = URL(string: address.hasPrefix("//") ? "https:" + address : address) else {
      throw PlacesError(.refused, "its address cannot be read")
    }
    let isWikimedia = api.endpoint.isWikimedia
    let policy = WebClient.Policy(
      pace: .pictures(at: url), byteLimit: Self.pictureByteLimit, attempts: 3, retriesWhenBarred: true
    ) {
      !isWikimedia || $0.isWikimedia
    }
    return try await api.client.get(url, policy: policy) { response in
      guard let type = ImageType.mediaType(of: response.body) else {
        throw PlacesError(.refused, "it is not a JPEG, PNG, GIF or WebP image")
      }
      var picture = Picture(
        data: response.body, mediaType: type, author: credit.author, licence: credit.licence, filePage: credit.filePage)
      picture.licenceURL = credit.licenceURL
      return picture
    }
  }
}
