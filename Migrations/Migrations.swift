/// The SQL that takes a file to each format from the one before. A released script is never edited.
package enum Migrations {
  /// Format N is what the first N scripts make.
  package static let scripts = [
    PackageResources.v1_initial_sql, PackageResources.v2_shapes_sql, PackageResources.v3_blocks_sql,
  ].map { String(decoding: $0, as: UTF8.self) }
}
