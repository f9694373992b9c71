#include "core/level/types/type_file.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/base/text.hpp"
#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"
#include "core/level/json_writer.hpp"
#include "core/level/limits.hpp"
#include "core/level/types/definition_keys.hpp"
#include "core/level/types/type.hpp"

namespace waydown {
namespace {

const TypeRef* type_named(const std::vector<TypeRef>& types, std::string_view name) {
  const auto found = std::ranges::find_if(types, [&](const TypeRef& type) { return type->name == name; });
  return found == types.end() ? nullptr : &*found;
}

void add_type(JsonValue definition, const std::string& file, TypeSet& set, bool builtin) {
  if (set.own.size() == limits::max_types) {
    definition.refuse("more types than the limit of " + with_commas(limits::max_types), "limit");
  }
  TypeRef type = read_type(definition, file, set, builtin);
  const TypeRef* other = builtin ? nullptr : set.find(type->name);
  if (other == nullptr) return set.own.push_back(std::move(type));
  // A level may name the types file that its campaign names, so that it also opens alone.
  if (*other == type && !(*other)->builtin) return;
  const SourceLine& site = (*other)->site;
  definition.at("name").refuse(
      (*other)->builtin
          ? "'" + type->name + "' is a built-in type; choose another name, and make that one its base"
          : "the type '" + type->name + "' is already defined at " + site.file + ":" +
                std::to_string(site.line));
}

Result<> read_types_file(const JsonSource& source, TypeSet& set, bool builtin) {
  return source.read([&](JsonValue root) {
    root.check_format(types_format, types_version);
    refuse_other_keys(root, types_file_keys);
    for (const JsonValue definition : root.at("types").items())
      add_type(definition, source.file(), set, builtin);
  });
}

}  // namespace

const std::vector<TypeRef>& builtin_types() {
  static const TypeSet set = [] {
    const std::string file = "assets/builtin.types.json";
    TypeSet read;
    const Result<> result =
        JsonSource::parse(read_file(builtin_path(file)).value(), file)
            .and_then([&](const JsonSource& source) { return read_types_file(source, read, true); });
    if (!result) throw std::logic_error(describe(result.error()));
    return read;
  }();
  // These count no references, so copying an object of a built-in type touches no shared memory.
  static const std::vector<TypeRef> uncounted = [] {
    std::vector<TypeRef> types;
    for (const TypeRef& type : set.own)
      types.emplace_back(std::shared_ptr<const Type>(std::shared_ptr<void>(), &*type));
    return types;
  }();
  return uncounted;
}

TypeRef::TypeRef() {
  static const TypeRef decor("decor");
  type_ = decor.type_;
}

TypeRef::TypeRef(const char* builtin_name) {
  const TypeRef* found = type_named(builtin_types(), builtin_name);
  if (found == nullptr)
    throw std::invalid_argument(std::string("no built-in type is called ") + builtin_name);
  type_ = found->type_;
}

bool TypeRef::operator==(const TypeRef& other) const {
  return type_ == other.type_ || (type_->name == other->name && type_->definition == other->definition);
}

const TypeRef* TypeSet::find(std::string_view name) const {
  const TypeRef* found = type_named(builtin_types(), name);
  return found != nullptr ? found : type_named(own, name);
}

std::vector<TypeRef> TypeSet::all() const {
  std::vector<TypeRef> types = builtin_types();
  types.insert(types.end(), own.begin(), own.end());
  return types;
}

Result<> read_types(const JsonSource& source, TypeSet& set) { return read_types_file(source, set, false); }

Result<> parse_types(std::string bytes, const std::string& file, TypeSet& set) {
  return JsonSource::parse(std::move(bytes), file).and_then([&](const JsonSource& source) {
    return read_types(source, set);
  });
}

Result<> read_type_sources(JsonValue sources, const std::string& file, TypeSet& set) {
  for (const JsonValue source : one_or_more(sources)) {
    if (source.is_object()) {
      add_type(source, file, set, false);
      set.sources.push_back({.json = source.json()});
      continue;
    }
    set.sources.push_back({.path = read_relative_path(source, "a types file")});
    const Path path = resolve_path(to_path(file), set.sources.back().path);
    const auto is_this_file = [&](const std::string& read) {
      std::error_code ignored;
      return read == to_utf8(path) || std::filesystem::equivalent(to_path(read), path, ignored);
    };
    if (std::ranges::any_of(set.files, is_this_file)) continue;
    set.files.push_back(to_utf8(path));
    Result<std::string> bytes = read_file(path, limits::max_types_bytes);
    if (!bytes) source.refuse(describe(bytes.error()), "types");
    if (Result<> read = parse_types(std::move(*bytes), set.files.back(), set); !read) return read;
  }
  return {};
}

void write_type_sources(JsonWriter& json, const TypeSet& set) {
  if (set.sources.empty()) return;
  json.list("types", set.sources, [](std::string& out, const TypeSource& source) {
    if (source.json.empty()) return write_json_text(out, source.path);
    out += source.json;
  });
}

}  // namespace waydown
