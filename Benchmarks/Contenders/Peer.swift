import PlacesDB

/// One plan of another database that holds the same articles.
struct Peer {
  typealias Query = (Circle) throws -> [ResultRow]

  let product: String
  let plan: String
  /// `nil` if it does not take part in that workload.
  var top: ((TopQueries) -> Contender)?
  var nearest: Query?
  /// For a server: the least that any query costs.
  var emptyRoundTrip: (() throws -> Void)?

  var name: String { "\(product), \(plan)" }

  init(_ product: String, _ plan: String, top: Query? = nil, nearest: Query? = nil) {
    self.product = product
    self.plan = plan
    self.nearest = nearest
    guard let top else { return }
    self.top = { [name] queries in queries.contender(name) { Glance(at: try top($0)) } }
  }
}

extension [Peer] {
  /// Of each product's plans, the one that took the least time beside the base. The quickest product comes first.
  func bestPlans(among times: [Times], beside base: Times) -> [Times] {
    let quickestFirst = times.sorted { $0.over(base) < $1.over(base) }
    return quickestFirst.distinct { plan in first { $0.name == plan.name }?.product }
  }
}

/// The radius of the sphere that PostGIS and SpatiaLite measure on, as a share of Wikipedia's.
let meanSphereScale = 6_371_008.771415059 / Earth.radius
