// Which bytes of a string are the best to look for.
#pragma once

#include <span>

#include "regex/scan.h"

namespace lode::regex {

// Roughly what share of source code these bytes make up.
float frequency(const ByteSet& bytes);

// The narrowest test that each of `bytes` passes.
Probe probe_for(const ByteSet& bytes, uint32_t offset);

// What share of source code passes.
float frequency(Probe probe);

// The rarest of `candidates`, which is not empty.
Probes choose_probes(std::span<const Probe> candidates);

}  // namespace lode::regex
