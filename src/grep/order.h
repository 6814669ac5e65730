#pragma once

#include <span>

#include "grep/request.h"
#include "grep/target.h"

namespace lode::grep {

// As ripgrep sorts: by the names within each folder, so "a/b" precedes "a.c". They have one origin.
void sort_by_path(std::span<Target> targets);

// Ties keep their order.
void sort_by_time(std::span<Target> targets, Order order);

}  // namespace lode::grep
