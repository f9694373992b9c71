#include <sys/mman.h>

#include <cstdlib>
#include <new>

#include "core/base/system/memory.hpp"

namespace waydown::system {

std::shared_ptr<void> zeroed_memory(std::size_t bytes) {
  if (bytes < large_page / 2) {
    void* block = std::calloc(bytes, 1);
    if (block == nullptr) throw std::bad_alloc();
    return {block, [](void* done) { std::free(done); }};
  }
  bytes = (bytes + large_page - 1) / large_page * large_page;
  void* block = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  ::madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return {block, [bytes](void* done) { ::munmap(done, bytes); }};
}

}  // namespace waydown::system
