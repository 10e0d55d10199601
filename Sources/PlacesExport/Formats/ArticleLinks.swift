import PlacesDB

/// An article's two links, as bytes that are valid until the next ones are made in the same buffer.
struct ArticleLinks {
  let page: UnsafeRawBufferPointer

  init(title: String, wiki: StoredWiki, in scratch: TextBuffer) {
    scratch.removeAll()
    wiki.appendAddress(ofTitle: title, to: scratch)
    page = scratch.bytes
  }

  /// Appends the article's app link, which has nothing that JSON or CSV would escape.
  func appendAppLink(to text: TextBuffer) {
    text.append(literal: Article.appAddressStart)
    text.append(percentEncoding: page, as: .strict)
  }
}
