/// The SQL that takes a file to each format from the one before. A released script is never edited.
package enum MigrationScript {
  package static let v1 = String(decoding: PackageResources.v1_initial_sql, as: UTF8.self)
  package static let v2 = String(decoding: PackageResources.v2_shapes_sql, as: UTF8.self)
}
