#include "regex/probes.h"

#include <algorithm>

namespace lode::regex {
namespace {

constexpr std::array<float, 256> kFrequencies = [] {
  // Commonest first, with each about a twentieth rarer than the last.
  constexpr std::string_view kOrder =
      "e_t\t\nirnsa0dcofl,puESTCRAImx;()LDP*NMO-1Fh=gbv2/"
      ".>#GU3BkH4wyVX\"{}8K6W5Y&79:[]<+qzQ%|\\Z!j'@J$?~`^\r";
  std::array<float, 256> shares{};
  shares.fill(0.0002F);
  float share = 0.045F;
  for (const char byte : kOrder) {
    shares[static_cast<uint8_t>(byte)] = share;
    share *= 0.95F;
  }
  shares[' '] = 0.18F;
  // Where text is not ASCII, the first bytes of its characters are few and so common.
  for (size_t byte = 0x80; byte < 0xF0; ++byte) shares[byte] = byte < 0xC0 ? 0.0005F : 0.002F;
  return shares;
}();

}  // namespace

Probe hull(const ByteSet& bytes, uint32_t offset, uint8_t mask) {
  uint8_t low = 255;
  uint8_t high = 0;
  bytes.for_each([&](uint8_t byte) {
    low = std::min<uint8_t>(low, byte | mask);
    high = std::max<uint8_t>(high, byte | mask);
  });
  return {offset, mask, low, static_cast<uint8_t>(high < low ? 0 : high - low)};
}

float frequency(const ByteSet& bytes) {
  float sum = 0;
  bytes.for_each([&](uint8_t byte) { sum += kFrequencies[byte]; });
  return std::min(sum, 1.0F);
}

float frequency(Probe probe) {
  float sum = 0;
  for (size_t byte = probe.low; byte <= size_t{probe.low} + probe.span; ++byte) {
    if ((byte & probe.mask) != probe.mask) continue;
    sum += kFrequencies[byte] + (probe.mask != 0 ? kFrequencies[byte ^ probe.mask] : 0);
  }
  return std::min(sum, 1.0F);
}

Probe probe_for(const ByteSet& bytes, uint32_t offset) {
  const Probe plain = hull(bytes, offset, 0);
  if (plain.span == 0) return plain;
  const Probe folded = hull(bytes, offset, kCaseBit);
  return frequency(folded) < frequency(plain) ? folded : plain;
}

Probes choose_probes(std::span<const Probe> candidates) {
  Probes chosen;
  for (size_t count = 0; count < chosen.size(); ++count) {
    const auto cost = [&](Probe probe) {
      float share = frequency(probe);
      for (const Probe& earlier : std::span(chosen).first(count)) {
        // Neighbours and repeats tend to come together, so they tell less.
        if (earlier.offset == probe.offset) return 100.0F;
        if (earlier.offset + 1 == probe.offset || probe.offset + 1 == earlier.offset) share *= 2;
        if (earlier.low == probe.low) share *= 2;
      }
      return share;
    };
    chosen[count] = *std::ranges::min_element(candidates, {}, cost);
  }
  return chosen;
}

}  // namespace lode::regex
