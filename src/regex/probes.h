// Which bytes of a string are the best to look for.
#pragma once

#include <span>

#include "regex/scan.h"

namespace lode::regex {

// Roughly what share of source code these bytes make up.
float frequency(const ByteSet& bytes);

inline constexpr uint8_t kCaseBit = 0x20;

// The narrowest test with this mask that each of `bytes` passes.
Probe hull(const ByteSet& bytes, uint32_t offset, uint8_t mask);

// The narrowest test that each of `bytes` passes.
Probe probe_for(const ByteSet& bytes, uint32_t offset);

// What share of source code passes.
float frequency(Probe probe);

// The rarest of `candidates`, which is not empty.
Probes choose_probes(std::span<const Probe> candidates);

}  // namespace lode::regex
