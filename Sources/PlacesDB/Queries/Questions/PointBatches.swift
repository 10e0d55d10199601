/// What a batch has found for one of its points.
package struct PointAnswer {
  package var hit: ArticleHit?
  package var counts: [ArticleCount]?
  package let coverage: Coverage
}

/// The answers for a run of points, from one state of the file.
package struct PointAnswers {
  package var answers: [PointAnswer] = []
  /// The list and the note of each hit that is saved, by its row id.
  package var marks: [Int: ListMark] = [:]
}

// One question about many points, which is prepared once. It is quickest if neighbours come together.

extension PlacesDatabase {
  /// The counts around each point, within each of the radii.
  package func counts(_ counting: Counting, around centers: [Coordinate], filter: Filter) throws -> PointAnswers {
    try readCached { snapshot in
      let selection = WikiSelection(filter.languages, in: snapshot)
      let search = try CountSearch(filter, byKind: counting.isByKind, in: selection)
      let judge = try CircleJudge(selection)
      let widest = counting.radii.max() ?? .zero
      let answers = try centers.map { center in
        let counts = try counting.radii.map { try search.count(in: Circle(center: center, radius: $0.meters)) }
        return PointAnswer(counts: counts, coverage: try judge.coverage(within: widest, of: center))
      }
      return PointAnswers(answers: answers)
    }
  }

  /// The first article around each point, in the order given. With no radius, it may be any distance away.
  package func first(
    in order: PlacesQuery.Order, around centers: [Coordinate], within radius: Distance?, filter: Filter
  )
    throws -> PointAnswers
  {
    try readCached { snapshot in
      let selection = WikiSelection(filter.languages, in: snapshot)
      let reach = radius ?? Distance(validMeters: Circle.unboundedRadius)
      var answers: [PointAnswer]
      if order == .distance, var closest = try ClosestSearch(ArticleSelector(filter, in: selection)) {
        let judge = try CircleJudge(selection)
        answers = try centers.map { center in
          let hit = try closest.hit(within: reach.meters, of: center)
          return PointAnswer(hit: hit, coverage: try judge.coverage(within: hit?.distance ?? reach, of: center))
        }
      } else {
        answers = try centers.map { center in
          var hit: ArticleHit?
          let query = PlacesQuery(.circle(around: center, radius: reach), order: order, limit: 1, filter: filter)
          let coverage = try snapshot.search(query) { hit = $0 }
          return PointAnswer(hit: hit, coverage: coverage)
        }
      }
      let marks = try snapshot.saved.listed(on: filter.lists).marks
      for index in answers.indices where !marks.isEmpty {
        guard let rowID = answers[index].hit?.article.rowID else { continue }
        answers[index].hit?.isSaved = marks[rowID] != nil
      }
      return PointAnswers(answers: answers, marks: marks)
    }
  }
}

/// Judges the coverage of many circles. Unless the world's is partial, that is theirs too.
private struct CircleJudge {
  private let selection: WikiSelection
  private let ofWorld: Coverage

  init(_ selection: WikiSelection) throws {
    self.selection = selection
    ofWorld = try selection.coverage(of: .world)
  }

  func coverage(within radius: Distance, of center: Coordinate) throws -> Coverage {
    try ofWorld == .partial ? selection.coverage(of: .circle(around: center, radius: radius)) : ofWorld
  }
}
