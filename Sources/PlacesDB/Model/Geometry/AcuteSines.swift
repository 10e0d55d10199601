extension SIMD4<Double> {
  /// The sines of angles from 0° to 90°, to within a few units in the last place.
  ///
  /// The C library's, called one by one, would be a tenth of a query. This is Taylor's series up to the 21st power,
  /// summed in pairs so that few of its steps wait for each other.
  @inline(__always)
  var acuteSines: Self {
    let angle = self * (.pi / 180)
    let square = angle * angle
    let fourth = square * square
    let eighth = fourth * fourth
    let from3: Self = square * (1 / 120) - 1 / 6
    let from7: Self = square * (1 / 362_880) - 1 / 5040
    let from11: Self = square * (1 / 6_227_020_800) - 1 / 39_916_800
    let from15: Self = square * (1 / 355_687_428_096_000) - 1 / 1_307_674_368_000
    let from19: Self = square * (1 / 51_090_942_171_709_440_000) - 1 / 121_645_100_408_832_000
    let low = from3 + fourth * from7
    let high = from11 + fourth * from15 + eighth * from19
    return angle + angle * square * (low + eighth * high)
  }
}
