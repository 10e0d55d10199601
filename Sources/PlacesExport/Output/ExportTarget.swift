import PlacesDB

extension DraftFile {
  /// No export replaces an SQLite file, whatever state it is in, unless that is an untouched export itself.
  func checkExportTarget() throws {
    guard FileManager.default.fileExists(atPath: target.path) else { return }
    let file = try Connection(path: target.path, creating: false)
    guard file.holdsDatabase, !GeoPackageSchema.isUntouchedExport(file) else { return }
    let content =
      file.applicationID == GeoPackageSchema.applicationID
      ? "a GeoPackage that another program has written to" : "a database"
    throw PlacesError(.conflict, "it is \(content), which an export never replaces; choose another name").at(
      file: target.path
    ).blaming(option: "output")
  }
}
