import PlacesDB
import PlacesService

extension Endpoint {
  static let saving = [
    change(by: "PUT", summary: "Save an article") { try $0.save($1) },
    change(by: "DELETE", summary: "Take an article off the saved list") { try $0.unsave($1) },
  ]

  private static func change(
    by method: String, summary: String, _ change: @escaping @Sendable (PlacesDatabase, Article) throws -> Void
  ) -> Endpoint {
    Endpoint(
      method: method, path: "/map/saved", summary: summary, optional: AnyOption.identity, contents: [.json("Saved")],
      access: .change
    ) { call in
      try change(call.database, call.identifiedArticle())
      return Response(try SavedOverview(call.database, languages: []).json)
    }
  }
}
