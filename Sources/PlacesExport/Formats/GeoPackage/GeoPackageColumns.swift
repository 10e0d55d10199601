import PlacesDB

/// The attributes of the layer.
struct GeoPackageColumns {
  private static let usual = Field.named(
    """
    title rank kind description lat lon distance_m along_m count count_capped type links score wiki page_id wikidata url \
    sample saved coverage origin origin_row origin_lat origin_lon
    """)
  /// The layer's extent and index are made from columns, so chosen fields have these beside them until then.
  private static let scaffolding = [
    Field("placesdb_lat", .number { $0.position?.latitude }), Field("placesdb_lon", .number { $0.position?.longitude }),
  ]

  let fields: [Field]
  /// The names of the columns that have each feature's position.
  let position: (latitude: String, longitude: String)
  /// The names of the columns to drop at the end.
  let temporaryNames: [String]

  /// The user's columns are text, so that they stay as they were typed.
  init(_ layout: ReportLayout) {
    let temporary = layout.fields == nil ? [] : Self.scaffolding
    let ours = layout.fields ?? Self.usual + Field.named(layout.includesText ? "extract" : "")
    let joined = layout.joinedNames(beside: ["fid", "geom"] + (ours + temporary).map(\.name)).enumerated().map {
      index, name in Field(name, .text { $0.report.row?.cells[index].text })
    }
    let last = zip(layout.lastNames.all, Field.named("country region list note")).map { Field($0, $1.reader) }
    fields = ours + joined + (layout.fields == nil ? last : temporary)
    temporaryNames = temporary.map(\.name)
    position = temporary.isEmpty ? ("lat", "lon") : (temporary[0].name, temporary[1].name)
  }

  var definitions: String {
    fields.map { "\"\($0.name.replacing("\"", with: "\"\""))\" \($0.sqlType)" }.joined(separator: ", ")
  }
}

extension Field {
  fileprivate var sqlType: String {
    switch reader {
    case .text: "TEXT"
    case .integer: "INTEGER"
    case .number: "DOUBLE"
    case .truth: "BOOLEAN"
    }
  }

  func sqlValue(of feature: Feature) throws -> any SQLValue {
    switch reader {
    case .text(let read): try read(feature)
    case .integer(let read): read(feature)
    case .number(let read): read(feature)
    case .truth(let read): read(feature)
    }
  }
}
