/// The addresses of an article's picture. The exact one takes a request for each 50 articles, but the wiki's redirect
/// to it follows from the file's name.
package enum Thumbnail {
  /// One of the few widths that Wikimedia serves.
  package static let width = 250

  private static let redirectPage = "Special:Redirect/file/"
  private static let widthParameter = "width=\(width)"

  package static func redirect(toFile name: String, on wiki: Wiki) -> String {
    let page = wiki.address(ofTitle: redirectPage + name)
    return page + (wiki.articlePath.utf8.contains(UInt8(ascii: "?")) ? "&" : "?") + widthParameter
  }

  package static func isRedirect(_ address: String) -> Bool { address.contains(redirectPage) }
}

extension ArticleRecord {
  /// Gives a picture that is known only by its file's name an address.
  package mutating func addressPicture(on wiki: Wiki) {
    guard thumbnail == nil, let image else { return }
    thumbnail = Thumbnail.redirect(toFile: image, on: wiki)
  }
}
