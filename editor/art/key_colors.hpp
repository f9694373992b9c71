#pragma once

#include <span>
#include <string_view>

#include "editor/art/image.hpp"

namespace waydown::art {

/// The colours that have a set shade and emblem, for menus. Any other text is a colour too.
std::span<const std::string_view> key_color_names();

/// The shade of keys and locks of a colour. "#rrggbb" is itself; an unknown name gets a shade of its own.
Color key_color(std::string_view name);

/// A white 5 by 5 shape for a colour that has no set emblem. The same name always gives the same shape.
Image made_up_emblem(std::string_view name);

}  // namespace waydown::art
