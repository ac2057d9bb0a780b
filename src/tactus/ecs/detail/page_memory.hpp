#pragma once

#include <cstddef>
#include <vector>

namespace tactus::detail {

/// The memory of pages. It is cut from large blocks, which lets the system back them with huge pages, and
/// a released page goes back to the system at once, which `free` does not promise.
class PageMemory {
public:
    static constexpr std::size_t alignment = 4096;

    PageMemory() = default;
    PageMemory(const PageMemory&) = delete;
    PageMemory& operator=(const PageMemory&) = delete;
    ~PageMemory();

    /// `bytes` is a multiple of `alignment`.
    std::byte* allocate(std::size_t bytes);
    void release(std::byte* page, std::size_t bytes);
    std::size_t bytes_in_use() const { return bytes_in_use_; }

private:
    struct Released {
        std::size_t bytes;
        std::vector<std::byte*> pages;
    };
    Released& released(std::size_t bytes);

    std::vector<std::byte*> blocks_;
    std::vector<Released> released_;
    std::byte* next_ = nullptr;
    std::size_t left_ = 0, bytes_in_use_ = 0;
};

}  // namespace tactus::detail
