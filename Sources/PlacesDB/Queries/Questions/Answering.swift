extension PlacesDatabase {
  /// Answers a question, from one state of the file. The call blocks.
  public func answer(_ query: PlacesQuery) throws -> Answer<ArticleHit> {
    try readCached { snapshot in
      var hits: [ArticleHit] = []
      let coverage = try snapshot.searchMarkingSaved(query) { hits.append($0) }
      return Answer(articles: query.order.listing(hits), coverage: coverage)
    }
  }

  /// Answers a question on another thread, and stops with `CancellationError` if the task is cancelled.
  public func answer(_ query: PlacesQuery) async throws -> Answer<ArticleHit> {
    try await queryQueue.run { try self.answer(query) }
  }

  /// Hands over the results one by one, with little memory however many there are, and returns the coverage.
  ///
  /// A long answer waits in a temporary file, so the body may be slow, or use the database, without holding up a writer.
  @discardableResult
  public func forEachHit(of query: PlacesQuery, _ body: (ArticleHit) throws -> Void) throws -> Coverage {
    let result = try result(of: query)
    try result.hits.forEachHit(body)
    return result.coverage
  }

  /// Folds the results into one value as they are found, without keeping them. It may start over.
  package func reduce<Value>(_ query: PlacesQuery, into start: Value, _ add: (inout Value, Article) -> Void) throws
    -> Value
  {
    try readCached { snapshot in
      var value = start
      _ = try snapshot.search(query) { add(&value, $0.article) }
      return value
    }
  }

  /// An answer of any size.
  package func result(of query: PlacesQuery) throws -> QueryResult {
    try readCached { try $0.result(of: query) }
  }

  /// The answers to several questions, up to the first that fails. They share one lock, if they need any.
  package func results(of queries: [PlacesQuery]) throws -> [Result<QueryResult, PlacesError>] {
    try readCached { snapshot in
      var results: [Result<QueryResult, PlacesError>] = []
      results.reserveCapacity(queries.count)
      do {
        try snapshot.forEach(of: queries) { results.append(.success(try snapshot.result(of: $0))) }
      } catch let error as PlacesError where !error.isInputOutputFailure {
        results.append(.failure(error))
      }
      return results
    }
  }

  /// The results as they are found: the best or the nearest first.
  @inline(__always)
  func collect<Element>(_ query: PlacesQuery, as element: (consuming ArticleHit) -> Element) throws -> Answer<Element> {
    try readCached { snapshot in
      var elements: [Element] = []
      let coverage = try snapshot.search(query) { (hit: consuming ArticleHit) in
        if elements.isEmpty { elements.reserveCapacity(min(query.limit, 64)) }
        elements.append(element(hit))
      }
      return Answer(articles: elements, coverage: coverage)
    }
  }
}

extension Snapshot {
  package func result(of query: PlacesQuery) throws -> QueryResult {
    if let counting = query.counting { return try result(of: query, counting: counting) }
    var hits = HitList.Builder(expecting: min(query.limit, 64), order: query.order)
    var farthest: Distance?
    let coverage = try searchMarkingSaved(query) { hit in
      farthest = hit.distance.map { max($0, farthest ?? $0) }
      try hits.append(hit)
    }
    let marks = try marks(for: query)
    return QueryResult(query: query, hits: hits.list, coverage: coverage, marks: marks, farthest: farthest)
  }

  private func marks(for query: PlacesQuery) throws -> [Int: ListMark] {
    try saved.listed(on: query.filter.lists).marks
  }

  @inline(__always)
  fileprivate func searchMarkingSaved(_ query: PlacesQuery, receive: HitReceiver) throws -> Coverage {
    let marks = try marks(for: query)
    guard !marks.isEmpty else { return try search(query, receive: receive) }
    return try search(query) { (found: consuming ArticleHit) in
      var hit = found
      hit.isSaved = marks[hit.article.rowID] != nil
      try receive(hit)
    }
  }
}

/// A question with its answer, which may be too long for memory.
package struct QueryResult: Sendable {
  package let query: PlacesQuery
  package let hits: HitList
  package let coverage: Coverage
  /// The list and the note of each hit that is saved, by its row id.
  package let marks: [Int: ListMark]
  /// The greatest distance among the hits.
  let farthest: Distance?
  /// For a question that asks for counts: one for each of its radii, or one for its area.
  package var counts: [ArticleCount]?

  /// A later page may be empty only because it is past the end.
  package var hasFoundNothing: Bool { counts?.allSatisfy { $0.total == 0 } ?? (hits.count == 0 && query.offset <= 0) }
}
