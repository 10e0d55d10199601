import PlacesDB

// Geosearch stops silently at its limit. A search engine drops deleted pages only after applying that limit, so the
// number of rows cannot tell whether an answer was cut. The search's total counts the deleted too, but leaves out
// redirect pages, which geosearch lists. The total and the rows that the search lacks do tell, together.

extension WikipediaSource {
  func listing(around probe: Circle) async throws -> Listing {
    let answer = try await unclampedAnswer(around: probe)
    guard let rows = answer.query?.geosearch else {
      throw PlacesError(.refused, "\(api.endpoint) has no geosearch; the wiki needs the GeoData extension")
    }
    // The database backend's search finds nothing anywhere, and near a pole neither does its geosearch.
    let isBackendInDoubt = answer.nearcoordTotal.map { $0 == 0 && !rows.isEmpty } ?? true
    if isBackendInDoubt || Listing.isPolar(probe), try await findBackend(around: probe) == .database {
      var listing = Listing(rows, around: probe, mayBeCut: rows.count >= rowLimit)
      if Listing.isPolar(probe) { listing.proof = .polar }
      return listing
    }
    guard let total = answer.nearcoordTotal else {
      guard rows.isEmpty else { return Listing(rows, around: probe, mayBeCut: true) }
      throw PlacesError(.unavailable, "the search of \(api.host) does not say how many articles are there")
    }
    let rowIDs = Set(rows.compactMap(\.pageid))
    let searchIDs = Set(answer.searchIDs)
    // Each row that the search lacks counts twice, in case the total is too low and leaves out deleted pages as well.
    let mayBeCut = total + 2 * rowIDs.subtracting(searchIDs).count > rowLimit
    var listing = Listing(rows, around: probe, mayBeCut: mayBeCut)
    if !mayBeCut { listing.otherIDs = searchIDs.subtracting(rowIDs) }
    return listing
  }

  /// Always a circle: the database backend answers every box with nothing.
  static func geosearch(_ circle: Circle, limit: Int) -> [String: String] {
    [
      "list": "geosearch", "gscoord": "\(circle.center.latitude.plainText)|\(circle.center.longitude.plainText)",
      "gsradius": min(circle.radius, Listing.maximumRadius).plainText, "gslimit": String(limit),
      "gsprop": "type|dim|globe",
    ]
  }

  /// Only the search engine sorts by relevance, so the answer to this shows the backend.
  static func backendTrial(_ circle: Circle) -> [String: String] {
    geosearch(circle, limit: 10).merging(["gssort": "relevance"]) { $1 }
  }

  /// A wiki may lose its search engine, so only the other finding is kept.
  private func findBackend(around probe: Circle) async throws -> Backend {
    if backend == .database { return .database }
    let found = try await api.query(Self.backendTrial(probe), tolerating: { $0 == "no-relevance-sort" }).backendOnTrial
    backend = found
    return found
  }

  /// Asks again for fewer rows if the wiki has lowered its limit.
  private func unclampedAnswer(around probe: Circle) async throws -> WireAnswer {
    while true {
      let answer = try await answer(around: probe)
      guard let warning = answer.warning(where: { $0 == "outofrange" }) else { return answer }
      guard rowLimit > 1 else { throw PlacesError(.refused, "\(api.host) accepts no limit for a geosearch") }
      let stated = warning.data?.value?.curMax
      rowLimit = stated.flatMap { (1..<rowLimit).contains($0) ? $0 : nil } ?? rowLimit / 2
    }
  }

  private func answer(around probe: Circle) async throws -> WireAnswer {
    let plain = Self.geosearch(probe, limit: rowLimit)
    guard backend != .database else { return try await api.query(plain) }
    let counted = plain.merging(Self.countingSearch(of: probe, offset: 0, limit: rowLimit)) { $1 }
    let isOfSearch = { (code: String) in code.contains("search") }
    let answer = try await api.query(counted, tolerating: isOfSearch) { answer in
      guard answer.contradictsItself else { return }
      throw TransientFailure(cause: "its geosearch and its search disagree on what is around \(probe.center)")
    }
    // The refusal may have been for the search alone.
    return answer.errorCode == nil ? answer : try await api.query(plain)
  }
}

extension WireAnswer {
  var backendOnTrial: WikipediaSource.Backend {
    // A GeoData from before `gssort` only warns of it.
    query?.geosearch == nil || ignores(parameter: "gssort") ? .database : .searchEngine
  }

  /// The two lists may differ by redirect pages and stale titles, but those cannot leave geosearch with nothing.
  fileprivate var contradictsItself: Bool {
    query?.geosearch?.isEmpty == true && !searchIDs.isEmpty && nearcoordTotal ?? 0 > Listing.fewCount
  }
}
