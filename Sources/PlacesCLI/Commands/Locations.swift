import PlacesDB
import PlacesFormats

extension Command {
  static let locations = Command(
    name: "locations", operands: "[add PLACE | remove PLACE]",
    summary: "List, add or remove the places that ingest fetches",
    details: """
      \(placeHelp) A removed location keeps its articles, and no feed brings it back. A route or a box is \
      removed by the name that the list shows. The JSON is a feed that --feed reads.

        placesdb locations add 35.01 135.77 --name Kyoto
      """, verbs: ["add", "remove"],
    options: [Option("name", .text("NAME"), "With add: what to call it"), .tableOrJSON, .database]
  ) { invocation in
    guard let (isAdding, text) = try invocation.listChange(of: "PLACE") else {
      let statuses = try invocation.database().locationStatuses()
      let areas = try invocation.database().storedAreas()
      let json = JSON(fields: [
        ("locations", JSON(statuses.map(\.json))),
        ("areas", JSON(areas.map { JSON(fields: [("name", JSON($0.label))] + $0.area.fields) })),
      ])
      let others = areas.map {
        "Also fetched by ingest: \($0.label)\($0.name == nil ? "" : ", \($0.area)")".printable + "\n"
      }
      try Terminal.print(invocation.wantsJSON ? "\(json)\n" : statuses.table + others.joined())
      return .done
    }
    let box = (try? BoundingBox(parsing: text)).map(Area.box)
    if !isAdding,
      let area = try invocation.database().storedAreas().first(where: { $0.label == text || $0.area == box })
    {
      try invocation.database(.readWrite).removeStoredArea(area)
      Terminal.say("Removed \(area.label). Its articles stay.")
      return .done
    }
    let place = try asUsage { try Place(parsing: text) }
    // Only a position can start a new database; anything else must be found in one.
    if place.location == nil || !isAdding { _ = try invocation.database() }
    let database = try invocation.database(.readWrite)
    let found = try database.resolve(place)
    if isAdding {
      let location = Location(name: invocation.text("name") ?? found.name, coordinate: found.coordinate)
      try database.addLocation(location)
      Terminal.say(
        "Added \(location.name.map { "\($0) at " } ?? "")\(location.coordinate). `placesdb ingest` fetches its articles."
      )
    } else {
      Terminal.say("Removed \(try database.removeLocation(at: found.coordinate)). Its articles stay.")
    }
    return .done
  }
}

extension StoredArea {
  fileprivate var label: String { name ?? area.box?.description ?? area.description }
}

extension Area {
  var fields: [(String, JSON)] {
    switch shape {
    case .circle(let circle):
      [
        ("kind", JSON("circle")), ("lat", JSON(circle.center.latitude)), ("lon", JSON(circle.center.longitude)),
        ("radius_m", JSON(circle.radius)),
      ]
    case .box(let box):
      [("kind", JSON("box")), ("bbox", JSON([box.west, box.south, box.east, box.north].map { JSON($0) }))]
    case .corridor(let corridor):
      [
        ("kind", JSON("corridor")), ("radius_m", JSON(corridor.radius)),
        ("length_m", JSON(meters: corridor.route.length)),
      ]
    }
  }
}

extension LocationStatus {
  var json: JSON {
    JSON(fields: [
      ("name", JSON(location.name)), ("lat", JSON(location.coordinate.latitude)),
      ("long", JSON(location.coordinate.longitude)),
      ("radius_m", JSON(meters: radius)), ("coverage", JSON(coverage.rawValue)), ("covered_since", JSON(coveredSince)),
    ])
  }
}

extension [LocationStatus] {
  var table: String {
    guard !isEmpty else { return "No locations are stored. Add one with `placesdb locations add PLACE`.\n" }
    return TextGrid(
      columns: [
        ("Location", .elastic), ("Position", .left), ("Radius", .right), ("Coverage", .left), ("Since", .left),
      ],
      rows: map {
        [
          $0.location.description, $0.location.coordinate.description, $0.radius.description, $0.coverage.rawValue,
          $0.coveredSince?.minuteText,
        ]
      }
    ).render(width: Terminal.width)
  }
}
