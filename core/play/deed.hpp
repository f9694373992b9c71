#pragma once

#include <functional>

namespace waydown {
struct Object;
}

namespace waydown::play {

enum class Deed { touched, fired };

/// Is told of each object that the player touches, and of each that fires. It may be empty.
using DeedWatcher = std::function<void(Deed, const Object&)>;

}  // namespace waydown::play
