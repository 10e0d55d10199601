import PlacesCommon
import PlacesDB
import PlacesParsing
import PlacesService

/// One of the questions of `placesdb_query`. Each answers as the command of its name does, through a `Responder`.
struct Question: Sendable {
  /// The columns of an answer for which none were chosen.
  static let usualFields = "title description kind lat lon wiki page_id wikidata score url".words

  private static let all = [
    Question("near", QueryOptions.near, adding: "distance_m") { responder, subject, _ in
      try responder.near(Place(parsing: required(subject, "a place")))
    },
    Question("view", QueryOptions.view) { responder, subject, _ in
      try responder.view(BoundingBox(parsing: required(subject, "a box")))
    },
    Question("search", QueryOptions.search) { responder, subject, _ in
      try responder.search(required(subject, "the words to look for"))
    },
    Question("along", QueryOptions.along, adding: "distance_m along_m") { responder, subject, values in
      guard let itinerary = try values[.via] else {
        return try responder.along(TypedDrawing(parsing: required(subject, "a route")), named: "the route")
      }
      guard subject == nil else { throw PlacesError(.invalidInput, "give either a route or via, not both") }
      try responder.along(itinerary)
    },
    Question("within", QueryOptions.view) { responder, subject, _ in
      try responder.within(TypedDrawing(parsing: required(subject, "polygons")), named: "the polygons")
    },
    Question("show", [.languages], adding: "country region thumbnail_url extract") { responder, subject, _ in
      try responder.show(required(subject, "a title"))
    },
    Question("saved", [.lists, .languages], adding: "list note") { responder, _, _ in try responder.saved() },
  ]

  let name: String
  let options: [AnyOption]
  let ask: @Sendable (Responder, _ subject: String?, OptionValues) throws -> Void
  private let ownFields: [String]

  private init(
    _ name: String, _ options: [AnyOption], adding fields: String = "",
    ask: @escaping @Sendable (Responder, String?, OptionValues) throws -> Void
  ) {
    self.name = name
    self.options = options + [.fields, .withText, .reportFormat]
    self.ask = ask
    ownFields = fields.words
  }

  static func named(_ name: String) throws -> Question {
    guard let question = all.first(where: { $0.name == name }) else {
      throw PlacesError.noChoice(String(name.prefix(60)), among: all.map(\.name)).concerning("the question")
    }
    return question
  }

  /// The columns that it has unless others are chosen.
  func fields(for values: OptionValues) -> [String] {
    let isMeasured = values.has(.near) || ["distance", "here"].contains(values.text(of: .sort))
    return Self.usualFields + ownFields + (isMeasured ? ["distance_m"] : [])
      + (values[.pins] ? ["count", "count_capped"] : [])
  }

  private static func required(_ subject: String?, _ meaning: String) throws -> String {
    guard let subject else { throw PlacesError(.invalidInput, "the question needs \(meaning)") }
    return subject
  }
}
