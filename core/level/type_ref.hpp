#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// How a level holds its types. core/level/types/type.hpp has the definition itself.
namespace waydown {

struct Type;

/// A type of object. Two are equal when their definitions are.
class TypeRef {
 public:
  /// `decor`, which does nothing.
  TypeRef();
  /// A built-in type. Any other name is a mistake in the program, and throws std::invalid_argument.
  TypeRef(const char* builtin_name);
  explicit TypeRef(std::shared_ptr<const Type> type) : type_(std::move(type)) {}

  const Type& operator*() const { return *type_; }
  const Type* operator->() const { return type_.get(); }
  bool operator==(const TypeRef& other) const;

 private:
  std::shared_ptr<const Type> type_;
};

/// A flag or number; a list of lines; or any other field, as it is written in the file.
using FieldValue = std::variant<int, std::string, std::vector<std::string>>;

/// One entry of a level's or campaign's `types`.
struct TypeSource {
  std::string path;  ///< of a types file, relative to the file that names it; or else
  std::string json;  ///< one definition, such as a preset

  bool operator==(const TypeSource&) const = default;
};

/// The types that a level can use besides the built-in ones.
struct TypeSet {
  std::vector<TypeSource> sources;  ///< what its own file lists
  std::vector<TypeRef> own;         ///< its campaign's, then those of `sources`
  std::vector<std::string> files;   ///< that they were read from, for following changes

  bool operator==(const TypeSet& other) const { return sources == other.sources && own == other.own; }
  /// A built-in type or one of `own`; null if there is none of that name.
  const TypeRef* find(std::string_view name) const;
  /// The built-in types, then `own`.
  std::vector<TypeRef> all() const;
};

/// Those of assets/builtin.types.json, in its order.
const std::vector<TypeRef>& builtin_types();

}  // namespace waydown
