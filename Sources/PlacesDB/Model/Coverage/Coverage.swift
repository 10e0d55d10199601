/// How much of a region was completely fetched.
public enum Coverage: String, Sendable, Hashable {
  /// All of it: the answer holds all that the wiki's search, or its dump, had when it was fetched.
  case full
  /// Some of it: articles may be missing.
  case partial
  /// None of it.
  case none
  /// None of it, but the file holds an imported table or the sample, which say nothing about completeness.
  case unknown
}
