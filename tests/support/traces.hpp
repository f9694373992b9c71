#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace waydown::test {

/// JSON Lines from a shorthand: "open scope=L; sub sub=1 topic=a once=true".
std::string trace_text(std::string_view shorthand);

/// The lines, each with its line end, of a made-up game that does everything right and wrong at random.
std::vector<std::string> random_trace(std::uint32_t seed, int records);

}  // namespace waydown::test
