// An article's translations are the articles of other wikis that have its Wikidata id.

extension ArticleTable {
  /// The article's translations, in no particular order.
  func translations(of article: Article) throws -> [Article] {
    guard wikis.count > 1, let number = article.wikidataNumber else { return [] }
    return try withWikidataNumber(number).filter { $0.wiki.name != article.wiki.name }
  }

  /// The row ids of the translations of all saved articles.
  func idsOfSavedTranslations() throws -> [Int] {
    guard wikis.count > 1 else { return [] }
    // CROSS JOIN keeps the short saved list as the outer loop.
    let ids = try connection.rows(
      """
      SELECT other.id FROM saved_article link CROSS JOIN article own ON own.id = link.article
      CROSS JOIN article other ON other.wikidata = own.wikidata AND other.wiki <> own.wiki
      """
    ) { $0.int(0) }
    return ids.compactMap { $0 }
  }
}
