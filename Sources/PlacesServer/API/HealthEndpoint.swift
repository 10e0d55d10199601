import PlacesCommon
import PlacesDB
import PlacesExport

extension Endpoint {
  /// Longer than a commit takes. During a long import, the answer is that the file is busy.
  private static let healthBusyTimeout = Duration.seconds(2)

  static let health = Endpoint(
    path: "/healthz", summary: "Status 200 if the database can be read", contents: [.json("Health")]
  ) { call in
    try call.site.healthCheckPermit.withPermit { try call.database.checkReadable(busyTimeout: healthBusyTimeout) }
    return Response(JSON(["status": JSON("ok")]))
  }
}
