/// How far an ingest, an import or the installing of a pack has come.
public struct IngestProgress: Sendable, Hashable {
  /// A sort of work, for an app to word in its user's language. Later releases may add stages.
  public struct Stage: Sendable, Hashable {
    private let name: String

    /// Fetching or storing articles.
    public static let articles = Stage(name: "articles")
    /// Fetching or storing their introductions.
    public static let introductions = Stage(name: "text")
    /// Fetching their pictures.
    public static let pictures = Stage(name: "pictures")
    /// Downloading a file.
    public static let downloading = Stage(name: "downloading")
    /// Reading a file, or checking it.
    public static let reading = Stage(name: "reading")
    /// Building the indexes.
    public static let indexing = Stage(name: "building the indexes")

    fileprivate func phrase(about subject: String?) -> String {
      guard let subject else { return name }
      if self == .articles { return subject }
      return self == .introductions || self == .pictures ? "\(subject): \(name)" : "\(name) \(subject)"
    }
  }

  /// What is being done.
  public let stage: Stage
  /// The name of the place or the file that it is being done to.
  public let subject: String?
  /// An estimate of the part of all the work that is done, from 0 to 1.
  public package(set) var fraction: Double
  /// How many articles have been fetched or read so far.
  public let articleCount: Int

  /// Makes a report of progress, as a preview or an app's own downloader does.
  public init(_ stage: Stage, subject: String? = nil, fraction: Double, articleCount: Int = 0) {
    self.stage = stage
    self.subject = subject
    self.fraction = fraction
    self.articleCount = articleCount
  }

  /// The stage and the subject in English, for a terminal or a log.
  public var activity: String { stage.phrase(about: subject) }
}
