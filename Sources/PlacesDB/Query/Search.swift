// The two searches that every query is made of. A region says where, and the criteria say what.

extension Criteria {
  /// The best articles of a region, by merging a lane for each wiki with the lane of recent changes.
  func best<Shape: Region, Hit>(_ limit: Int, in region: Shape, as hit: (Found<Shape>) -> Hit) throws -> [Hit] {
    var hits: [Hit] = []
    guard limit > 0 else { return hits }
    var recent = try RecentLane(in: region, criteria: self)
    let firstRecent = try recent.next()

    if firstRecent == nil, wikis.count == 1 {
      var lane = try PackedLane(wikis[0], in: region, criteria: self)
      while hits.count < limit, let found = try lane.next() {
        if hits.isEmpty { hits.reserveCapacity(min(limit, 64)) }
        hits.append(hit(found))
      }
      return hits
    }

    var lanes = try wikis.map { try PackedLane($0, in: region, criteria: self) }
    var heads = try lanes.indices.map { try lanes[$0].next() } + [firstRecent]
    while true {
      var leader: (lane: Int, found: Found<Shape>)?
      for case (let lane, let head?) in heads.enumerated() where leader?.found.article.outranks(head.article) != true {
        leader = (lane, head)
      }
      guard let leader else { return hits }
      hits.append(hit(leader.found))
      if hits.count == limit { return hits }
      heads[leader.lane] = try leader.lane < lanes.count ? lanes[leader.lane].next() : recent.next()
    }
  }

  /// The articles of a region that are nearest to a point, the better first at equal distances.
  func nearest(_ limit: Int, from circle: Circle, in region: some Region) throws -> [NearbyArticle] {
    var hits: [NearbyArticle] = []
    guard limit > 0 else { return hits }
    func consider(_ id: Int) throws -> Bool {
      let article = try reader.article(id: id)
      guard let distance = circle.measure(article.coordinate), passes(article),
        region is Circle || region.measure(article.coordinate) != nil,
        try !hidesTranslations || !hasPreferredTranslation(article, in: region)
      else { return false }
      hits.append(NearbyArticle(article: article, distance: distance))
      return true
    }

    var walk = try DistanceWalk(reader, from: circle, bounds: region.bounds, packedIDs: wikis.map(\.packedIDs))
    let shortlist = shortlist(in: 0 ..< .max, near: region.bounds)
    var listed: [Int] = []
    while let id = try walk.nextID() {
      if try consider(id) {
        if hits.count == limit { walk.stop(beyond: hits.lazy.map(\.distance.meters).max() ?? 0) }
      } else if try shortlist?.drain(2, into: &listed) == true {
        // The filter's whole list has proved about as short as the misses so far, so it is the quicker way.
        hits.removeAll()
        for id in listed { _ = try consider(id) }
        break
      }
    }
    hits.sort { $0.distance == $1.distance ? $0.article.outranks($1.article) : $0.distance < $1.distance }
    hits.removeLast(max(0, hits.count - limit))
    return hits
  }
}
