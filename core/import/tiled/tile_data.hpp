#pragma once

#include <cstdint>
#include <functional>

#include "core/import/tiled/node.hpp"

namespace waydown::import {

/// The top four bits of a global tile id flip and turn the tile.
constexpr std::uint32_t tile_flag_bits = 0xF0000000;
/// Those bits as MapPicture::Flip has them.
constexpr std::uint8_t flips_of(std::uint32_t id) { return static_cast<std::uint8_t>(id >> 29); }

/// Gives `take` the `count` tile ids, flags included, of a layer's data or of one chunk. `format` has the
/// encoding and compression. Data is unpacked as it goes, and no further than `count`.
void read_tile_ids(const TiledNode& data, const TiledNode& format, std::size_t count,
                   const std::function<void(std::uint32_t)>& take);

std::uint32_t to_tile_id(const TiledNode& where, std::optional<double> number);

}  // namespace waydown::import
