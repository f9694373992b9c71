#pragma once

#include <string>
#include <tl/expected.hpp>

namespace waydown {

/// An expected failure: which file, where in it, and why.
struct Error {
  std::string kind;  ///< for programs: "io", "syntax", "format", "version", "limit", "usage", "event-loop"...
  std::string cause;      ///< for people, in lower case with no full stop
  std::string file;       ///< empty when no file is involved
  int line = 0;           ///< from 1; 0 when unknown
  int column = 0;         ///< from 1; 0 when unknown
  std::string json_path;  ///< such as objects[3].x; empty when unknown

  bool operator==(const Error&) const = default;
};

template <class T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Error error) { return tl::unexpected<Error>(std::move(error)); }

/// "file:line:column: json_path: cause", without the parts that are unknown.
std::string describe(const Error& error);

}  // namespace waydown
