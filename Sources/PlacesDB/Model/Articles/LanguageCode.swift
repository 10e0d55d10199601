/// Wikimedia's codes for languages, where they differ from the standard ones or have changed.
package enum LanguageCode {
  /// The hosts of these codes only redirect.
  private static let hostCodes = [
    "nb": "no", "yue": "zh-yue", "nan": "zh-min-nan", "lzh": "zh-classical", "be-x-old": "be-tarask", "gsw": "als",
    "rup": "roa-rup", "sgs": "bat-smg", "vro": "fiu-vro",
  ]

  /// The code in the name of the host that serves the language.
  package static func ofHost(for language: String) -> String { hostCodes[language] ?? language }

  /// The code in the names of its dumps. A database keeps its name when its wiki is renamed.
  package static func ofDumps(for language: String) -> String {
    let code = ofHost(for: language)
    return (code == "be-tarask" ? "be-x-old" : code).replacing("-", with: "_")
  }

  /// Where a Wikimedia host leads, also from its mobile form.
  package static func finalHost(of host: String) -> String {
    let labels = host.replacing(".m.", with: ".").split(separator: ".", maxSplits: 1)
    guard labels.count == 2, labels[1].hasPrefix("wik"), labels[1].hasSuffix(".org") else {
      return labels.joined(separator: ".")
    }
    return ofHost(for: String(labels[0])) + "." + labels[1]
  }
}
