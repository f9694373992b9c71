#include "core/play/rules/parts.hpp"

namespace waydown::play {

const Conduct trigger_conduct{
    .site = std::source_location::current(),
    .declare = parts::declare_once,
    .stepped = parts::stack<parts::one_shot, parts::fire>,
    .triggered = parts::stack<parts::one_shot, parts::fire>,
    .greets = true,
};

}  // namespace waydown::play
