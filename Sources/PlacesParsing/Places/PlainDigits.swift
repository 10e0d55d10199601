extension String {
  /// With ASCII for the digits and signs of other keyboards, and without the invisible marks that pasted text carries.
  package var withPlainDigits: String {
    guard !utf8.allSatisfy({ $0 < 0x80 }) else { return self }
    let scalars = unicodeScalars.filter { $0.properties.generalCategory != .format }.map { scalar -> Unicode.Scalar in
      switch scalar {
      case "！"..."～": Unicode.Scalar(UInt8(scalar.value - 0xfee0))
      case "−", "‐"..."—": "-"
      case "٫": "."
      case "،", "、": ","
      case _ where scalar.properties.numericType == .decimal:
        Unicode.Scalar(UInt8(ascii: "0") + UInt8(scalar.properties.numericValue ?? 0))
      default: scalar
      }
    }
    return String(UnicodeScalarView(scalars))
  }
}
