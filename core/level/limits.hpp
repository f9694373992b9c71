#pragma once

#include <cstddef>

// What a file may hold. More is refused with an error of kind "limit". docs/format.md lists these for users.
namespace waydown::limits {

/// A level's width or height.
constexpr int max_side = 8192;
/// The size of any coordinate, inside the level or not.
constexpr int max_coordinate = 1'000'000;
constexpr std::size_t max_objects = 500'000;
constexpr std::size_t max_rooms = 100'000;
constexpr std::size_t max_hallways = 200'000;
/// The entries of all a level's `on`, `messages` and `via` lists and its unknown fields, together.
constexpr std::size_t max_entries = 2'000'000;
/// The tiles of all a level's rooms, and of all its hallways, counting each as often as it is covered.
constexpr std::size_t max_room_tiles = 1'000'000'000;
constexpr std::size_t max_hallway_tiles = 20'000'000;
constexpr std::size_t max_campaign_levels = 10'000;
/// The types of a level besides the built-in ones, and the size of one types file.
constexpr std::size_t max_types = 1'000;
constexpr std::size_t max_types_bytes = std::size_t{4} << 20;

/// Arrays and objects inside one another.
constexpr std::size_t max_nesting = 256;
/// The fields of one JSON object.
constexpr std::size_t max_fields = 1'000'000;
constexpr std::size_t max_string_bytes = std::size_t{64} << 20;

/// What one import reads, over the map and all the files that it names.
constexpr std::size_t max_import_bytes = std::size_t{512} << 20;
/// The cells of all an import's tile layers once they are decompressed, and the tiles of all its levels.
constexpr std::size_t max_import_cells = std::size_t{1} << 27;
/// The fields of all an import's objects, those from templates included.
constexpr std::size_t max_import_fields = 2'000'000;
/// The elements and attributes of an import's XML files.
constexpr std::size_t max_xml_parts = 8'000'000;

}  // namespace waydown::limits
