#pragma once

#include <array>
#include <csignal>

namespace waydown::system {

inline constexpr std::array stop_signals = {SIGINT, SIGTERM, SIGHUP};

}  // namespace waydown::system
