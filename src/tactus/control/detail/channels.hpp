#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <vector>

namespace tactus::control::detail {

/// Keeps what two threads write apart.
inline constexpr std::size_t cache_line = 64;

/// A wait-free queue from one writer to one reader. The reader sees a batch whole or not at all.
template <class T, std::size_t Capacity>
class Queue {
public:
    bool has_room(std::size_t count) const noexcept {
        return pushed_ + count - read_.load(std::memory_order_acquire) <= Capacity;
    }
    /// Only after `has_room`.
    template <class Item>
    void push(const Item& item) noexcept {
        slots_[pushed_++ % Capacity] = item;
    }
    void end_batch() noexcept { written_.store(pushed_, std::memory_order_release); }

    template <class Visit>
    void drain(Visit&& visit) {
        const std::size_t end = written_.load(std::memory_order_acquire);
        for (std::size_t i = read_.load(std::memory_order_relaxed); i != end; ++i) visit(slots_[i % Capacity]);
        read_.store(end, std::memory_order_release);
    }

private:
    static_assert((Capacity & (Capacity - 1)) == 0, "the counters wrap");
    alignas(cache_line) std::atomic<std::size_t> read_ = 0;
    std::vector<T> slots_ = std::vector<T>(Capacity);
    alignas(cache_line) std::atomic<std::size_t> written_ = 0;
    std::size_t pushed_ = 0;
};

/// A wait-free mailbox from one writer to one reader, in which the last value wins: a triple buffer.
template <class T>
class Latest {
public:
    /// The writer's own slot. It holds an old value, whose memory can be reused.
    T& draft() noexcept { return slots_[back_]; }
    void publish() noexcept { back_ = middle_.exchange(back_ | fresh, std::memory_order_acq_rel) & ~fresh; }

    /// Makes the newest value current, and says whether there was one.
    bool take() noexcept {
        if ((middle_.load(std::memory_order_relaxed) & fresh) == 0) return false;
        front_ = middle_.exchange(front_, std::memory_order_acq_rel) & ~fresh;
        return true;
    }
    const T& current() const noexcept { return slots_[front_]; }

private:
    static constexpr unsigned fresh = 4;
    std::array<T, 3> slots_{};
    std::atomic<unsigned> middle_ = 1;
    unsigned back_ = 0, front_ = 2;
};

}  // namespace tactus::control::detail
