#include <algorithm>
#include <new>

#include <tactus/ecs/detail/page_memory.hpp>
#include <tactus/os/memory.hpp>

namespace tactus::detail {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
    return std::align_val_t{bytes >= huge_page_bytes ? huge_page_bytes : PageMemory::alignment};
}

}  // namespace

void* allocate_large(std::size_t bytes) {
    void* memory = ::operator new(bytes, alignment_for(bytes));
    if (bytes >= huge_page_bytes) os::ask_for_huge_pages({static_cast<std::byte*>(memory), bytes});
    return memory;
}

void free_large(void* memory, std::size_t bytes) { ::operator delete(memory, alignment_for(bytes)); }

PageMemory::~PageMemory() {
    for (const std::span<std::byte> block : blocks_) free_large(block.data(), block.size());
}

std::byte* PageMemory::allocate(std::size_t bytes) {
    bytes_in_use_ += bytes;
    if (std::vector<std::byte*>& spare = released_[bytes]; !spare.empty()) {
        std::byte* page = spare.back();
        spare.pop_back();
        return page;
    }
    if (bytes > left_) {
        left_ = std::max(bytes, 4 * huge_page_bytes);
        next_ = static_cast<std::byte*>(allocate_large(left_));
        blocks_.emplace_back(next_, left_);
    }
    left_ -= bytes;
    next_ += bytes;
    return next_ - bytes;
}

void PageMemory::release(std::byte* page, std::size_t bytes) {
    bytes_in_use_ -= bytes;
    os::discard_pages({page, bytes});
    released_[bytes].push_back(page);
}

}  // namespace tactus::detail
