import PlacesDB
import PlacesExport

/// An error as the server tells it.
struct Failure: Error {
  private static let statuses: [PlacesError.Code: Int] = [
    .invalidInput: 400, .limitExceeded: 400, .readOnly: 403, .notFound: 404, .ambiguous: 409, .conflict: 409,
    .refused: 502, .unavailable: 502, .busy: 503, .missingDatabase: 503,
  ]

  static let withoutLeaflet = Failure(
    503, "unavailable", "the map needs Leaflet, which was not found when the server started")
  static let notOwner = Failure(
    403, "forbidden", "locations, routes, saved articles and changes are only for the owner, who sends the token")

  let status: Int
  let code: String
  let message: String
  private var parameter: String?
  private var candidates: [PlacesError.Candidate] = []

  init(_ status: Int, _ code: String, _ message: String) {
    self.status = status
    self.code = code
    self.message = message
  }

  /// Only the owner is told the path of a file.
  init(_ error: any Error, isOwner: Bool) {
    switch error {
    case let failure as Failure:
      self = failure
    case Work.Interruption.timeout(let limit):
      self.init(503, "timedOut", "the answer took over \((limit / .seconds(1)).plainText) s; ask for less, or later")
    case Work.Interruption.serverStopping:
      self.init(503, "stopping", "the server is stopping; ask again when it is back")
    case Work.Interruption.clientLeft:
      // No fault of the server's, so no 5xx: the map abandons requests all the time. The number is nginx's.
      self.init(499, "clientLeft", "the client closed its side of the connection before the answer was ready")
    case let error as PlacesError:
      let status = Self.statuses[error.code] ?? 500
      let reason = isOwner || status == 400 ? error.placedReason : error.reason
      let advice = error.remedy?.advice.map { ". " + $0 } ?? ""
      self.init(status, error.code.description, (error.option.map { $0 + ": " } ?? "") + reason + advice)
      parameter = error.option
      candidates = error.candidates
    default:
      self.init(500, "internal", isOwner ? "\(error)" : "the server failed; its log has the cause")
    }
  }

  static func tooLarge(_ limits: Limits) -> Failure {
    Failure(413, "limitExceeded", "a request's body cannot be over \(limits.bodyBytes.grouped) bytes")
  }

  var response: Response {
    var members: JSON.Members = ["code": JSON(code), "message": JSON(message)]
    members.add("parameter", parameter.map { JSON($0) })
    if !candidates.isEmpty { members.add("candidates", JSON(candidates.prefix(20).map(\.json))) }
    var response = Response(JSON(["error": JSON(members)]))
    response.status = status
    return response
  }
}

extension PlacesError.Candidate {
  var json: JSON {
    JSON([
      "name": JSON(name), "lat": JSON(coordinate.latitude), "lon": JSON(coordinate.longitude),
      "wiki": JSON(article?.wiki.name), "page_id": JSON(article?.pageID), "kind": JSON(article?.kind?.rawValue),
      "description": JSON(article?.description),
    ])
  }
}

extension Remedy {
  /// For those that the sender of a request can act on.
  var advice: String? {
    switch self {
    case .namePlace: "Give place, or lat and lon."
    case .askForFewer: "Lower the limit, and page with offset."
    case .matchText: "For anything finer, use kind or match."
    case .narrowSite: "Zoom in."
    case .limitRadius: "A radius limits it."
    default: nil
    }
  }
}
