#include <cstdlib>
#include <new>

#include "core/base/system/memory.hpp"

namespace waydown::system {

// Large pages need a privilege here that users do not have.
std::shared_ptr<void> zeroed_memory(std::size_t bytes) {
  void* block = std::calloc(bytes, 1);
  if (block == nullptr) throw std::bad_alloc();
  return {block, [](void* done) { std::free(done); }};
}

}  // namespace waydown::system
