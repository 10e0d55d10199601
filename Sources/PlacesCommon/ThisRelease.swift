/// This release of placesdb. The Makefile reads the version from here.
package enum ThisRelease {
  package static let version = "1.2.0"
}
