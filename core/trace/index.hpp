#pragma once

#include "core/bus/index_set.hpp"

namespace waydown::trace {

using detail::hash_of;
using detail::IndexSet;

/// A place in one of a trace's lists.
using Index = IndexSet::Index;
/// No such item; as the number of a record, "never". It is greater than any real index.
constexpr Index none = IndexSet::none;

}  // namespace waydown::trace
