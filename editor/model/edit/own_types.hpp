#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/files.hpp"
#include "core/base/result.hpp"
#include "core/level/types/type.hpp"

// Editing a level's own types: the files that it names, and the presets that it holds.
namespace waydown::editor {

/// Where a level's types are read from.
struct TypesHome {
  Path file;          ///< the level's; empty until it is saved
  TypeSet inherited;  ///< its campaign's
};

/// What `sources` define, on top of the inherited types.
Result<TypeSet> read_types(const std::vector<TypeSource>& sources, const TypesHome& home);

/// How a file whose own path is `owner` names a types file.
TypeSource types_file_source(const Path& owner, const Path& types_file);
/// The same sources for a file that is saved in another place: the paths of types files and PNGs change.
std::vector<TypeSource> sources_moved(std::vector<TypeSource> sources, const Path& from, const Path& to);
/// Its path, or its type's title.
std::string source_title(const TypeSet& types, const TypeSource& source);

Result<Level> with_type_source(Level level, const TypesHome& home, TypeSource source);
/// Fails while something uses one of its types.
Result<Level> without_type_source(Level level, const TypesHome& home, std::size_t source);

/// Whether the level itself holds the definition, so that the editor can change it.
bool is_preset(const Level& level, const Type& type);
/// "Big slime" as "big_slime".
std::string name_from_title(std::string_view title);
/// Makes a preset with the sprite and fields of the first of these objects, which are all of one type, and
/// gives them all that type. None of them plays differently for it.
Result<Level> with_preset(const Level& level, const TypesHome& home, std::span<const std::size_t> objects,
                          const std::string& title);
/// Makes this object's sprite and fields the defaults of its preset, for all that do not set their own.
Result<Level> with_defaults_from(Level level, const TypesHome& home, std::size_t object);

struct NewField {
  std::string label;
  FieldKind kind = FieldKind::text;
  std::vector<std::string> choices;
};
Result<Level> with_preset_field(Level level, const TypesHome& home, const Type& preset,
                                const NewField& field);

}  // namespace waydown::editor
