/// The SQL that takes a file from each format version to the next. A released script is never edited.
package let migrationScripts: [String] = [
  String(decoding: PackageResources.v1_initial_sql, as: UTF8.self)
]
