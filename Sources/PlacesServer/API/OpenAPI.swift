import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesIngest
import PlacesService

// The OpenAPI documents, from the endpoints' own declarations. The shapes of the answers are in schemas.json.

extension Endpoint {
  /// The page's routes have a document of their own, so that a client generated from the first leaves them out.
  static let openAPI = [
    describing(api, at: "/openapi.json", root: ".", as: "Wikipedia's articles by place, offline."),
    describing(
      pageData, at: "/map/openapi.json", root: "..", as: "What serves the map's page, and may change with it."),
  ]

  /// `root` leads from the document to the server's root. It is relative, so that it holds behind a proxy's prefix.
  private static func describing(_ endpoints: [Endpoint], at path: String, root: String, as about: String) -> Endpoint {
    Endpoint(path: path, summary: "An OpenAPI document", contents: [], isFixed: true) { _ in
      let schemas = JSON(verbatim: String(decoding: PackageResources.schemas_json, as: UTF8.self))
      let bearer = JSON(["type": JSON("http"), "scheme": JSON("bearer"), "description": JSON("The owner's token")])
      return Response(
        JSON([
          "openapi": JSON("3.1.0"),
          "info": JSON(["title": JSON("placesdb"), "version": JSON(ThisRelease.version), "description": JSON(about)]),
          "servers": JSON([JSON(["url": JSON(root)])]),
          "security": JSON([JSON(JSON.Members()), ownerRequirement]),
          "paths": paths(of: endpoints),
          "components": JSON(["schemas": schemas, "securitySchemes": JSON(["owner": bearer])]),
        ]))
    }
  }

  private static let ownerRequirement = JSON(["owner": JSON(strings: [])])

  private static func paths(of endpoints: [Endpoint]) -> JSON {
    var paths: JSON.Members = [:]
    for path in endpoints.map(\.path).distinct(by: \.self) {
      var operations: JSON.Members = [:]
      for endpoint in endpoints where endpoint.path == path {
        operations.add(endpoint.method.lowercased(), endpoint.operation)
      }
      paths.add(path, JSON(operations))
    }
    return JSON(paths)
  }

  private var operation: JSON {
    let words = path.split { !$0.isLetter && !$0.isNumber }
    var members: JSON.Members = [
      "operationId": JSON(([method.lowercased()] + words.map(String.init)).joined(separator: "_")),
      "summary": JSON(summary),
      "parameters": JSON(parameters),
      "responses": JSON(responses),
    ]
    members.add("requestBody", requestBody)
    if access != .anyone { members.add("security", JSON([Self.ownerRequirement])) }
    return JSON(members)
  }

  private var parameters: [JSON] {
    var parameters = required.map { $0.parameter(isRequired: true) } + optional.map { $0.parameter(isRequired: false) }
    if path.contains(Self.wikiPlaceholder) {
      let wiki = AnyOption.wiki.described(as: "A wiki's name in the database, such as da")
      parameters.append(wiki.parameter(in: "path", isRequired: true))
    }
    return parameters
  }

  private var requestBody: JSON? {
    guard let body else { return nil }
    let mediaType = readsOwnParameters ? "application/x-www-form-urlencoded" : "application/octet-stream"
    let schema: JSON.Members =
      readsOwnParameters ? ["type": JSON("object")] : ["type": JSON("string"), "format": JSON("binary")]
    return JSON(["description": JSON(body), "content": JSON([mediaType: JSON(["schema": JSON(schema)])])])
  }

  private var responses: JSON.Members {
    func response(_ description: String, _ contents: [Content]) -> JSON {
      var forms: JSON.Members = [:]
      for content in contents {
        let schema = content.schema.map { JSON(["$ref": JSON("#/components/schemas/" + $0)]) }
        forms.add(content.mediaType, JSON(schema.map { ["schema": $0] } ?? JSON.Members()))
      }
      return JSON(["description": JSON(description), "content": JSON(forms)])
    }
    return [
      "200": response("The answer", contents),
      "4XX": response("The request is at fault", [.json("Error")]),
      "5XX": response("The server, its database or a wiki failed, or time ran out", [.json("Error")]),
    ]
  }
}

extension AnyOption {
  fileprivate func parameter(in place: String = "query", isRequired: Bool) -> JSON {
    var members: JSON.Members = [
      "name": JSON(name), "in": JSON(place), "required": JSON(isRequired), "description": JSON(help), "schema": schema,
    ]
    members.add("example", Self.examples[name])
    if case .list = syntax { members.add("explode", JSON(false)) }
    return JSON(members)
  }

  private var schema: JSON {
    func integer(from least: Int) -> JSON { JSON(["type": JSON("integer"), "minimum": JSON(least)]) }
    func choice(_ choices: [String]) -> JSON { JSON(["type": JSON("string"), "enum": JSON(strings: choices)]) }
    func array(of item: JSON) -> JSON { JSON(["type": JSON("array"), "items": item]) }
    let string = JSON(["type": JSON("string")])
    return switch syntax {
    case .none: JSON(["type": JSON("boolean")])
    case .wholeNumber: integer(from: 0)
    case .count: JSON(["anyOf": JSON([integer(from: 1), choice(["all"])])])
    case .choice(let choices): choice(choices)
    case .list(let choices): array(of: choice(choices))
    case .place where mayRepeat: array(of: string)
    case .text where Self.position.contains(where: { $0.name == name }): JSON(["type": JSON("number")])
    case .text, .optionalText, .distance, .path, .place: string
    }
  }

  /// Together they make a valid request of each route.
  private static let examples = [
    "bbox": JSON("4.85,52.35,4.95,52.40"), "place": JSON("52.35,4.83"), "radius": JSON("2km"), "q": JSON("tower"),
    "via": JSON(strings: ["52,5", "52.35,4.83"]), "wiki": JSON("en"), "page_id": JSON(1),
  ]
}
