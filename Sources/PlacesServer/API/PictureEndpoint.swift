import PlacesCommon
import PlacesDB
import PlacesService

extension Endpoint {
  static let picture = Endpoint(
    path: "/v1/picture", summary: "An article's stored picture. /v1/show has the credit to show with it",
    optional: AnyOption.identity, contents: pictureContents
  ) { call in
    guard let picture = try call.database.picture(of: call.identifiedArticle()),
      ImageType.mediaTypes.contains(picture.mediaType)
    else { throw PlacesError(.notFound, "no picture of that article is stored") }
    var response = Response(bytes: [UInt8](picture.data), mediaType: picture.mediaType)
    response.headers["Cache-Control"] = "max-age=3600"
    let policy = call.site.policy
    if policy.allowsEmbedding(by: call.request) { response.headers["Cross-Origin-Resource-Policy"] = "cross-origin" }
    if !policy.otherOrigins.isEmpty { response.headers["Vary"] = "Origin, Referer" }
    return response
  }

  /// Client generators know no image types, and give the bytes only for the general one.
  private static let pictureContents = (ImageType.mediaTypes + ["application/octet-stream"]).map {
    Content(mediaType: $0, schema: "Bytes")
  }
}
