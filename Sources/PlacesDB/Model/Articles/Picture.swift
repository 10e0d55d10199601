/// An article's picture, with the credit that must be shown beside it.
public struct Picture: Sendable, Hashable {
  /// The image file's bytes.
  public let data: Data
  /// The kind of image, such as `image/jpeg`.
  public let mediaType: String
  /// Who made it, as plain text.
  public let author: String?
  /// The short name of its licence.
  public let licence: String?
  /// Where that licence can be read.
  public package(set) var licenceURL: URL?
  /// The page that describes the file and its terms.
  public let filePage: URL?

  /// Makes a picture for a preview or a test.
  public init(data: Data, mediaType: String, author: String? = nil, licence: String? = nil, filePage: URL? = nil) {
    self.data = data
    self.mediaType = mediaType
    self.author = author
    self.licence = licence
    self.filePage = filePage
  }
}
