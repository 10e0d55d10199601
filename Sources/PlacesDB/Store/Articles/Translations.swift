// An article's translations are the articles of other wikis that have its Wikidata id.

extension ArticleTable {
  /// The article's translations, in no particular order.
  func translations(of article: Article) throws -> [Article] {
    guard wikis.count > 1, let number = article.wikidataNumber else { return [] }
    return try withWikidataNumber(number).filter { $0.wiki.name != article.wiki.name }
  }

  /// The row ids of the translations of the article in a row.
  func idsOfTranslations(ofRow id: Int) throws -> [Int] {
    guard wikis.count > 1 else { return [] }
    return try connection.rows(
      """
      SELECT other.id FROM article own JOIN article other ON other.wikidata = own.wikidata AND other.wiki <> own.wiki
      WHERE own.id = ?
      """, id
    ) { $0.int(0) ?? 0 }
  }
}
