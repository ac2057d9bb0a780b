#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace tactus {

/// The most rows that a page has. Pages of very large components have fewer.
inline constexpr std::uint32_t page_rows = 1024;

/// A set of the rows of one page.
struct RowMask {
    std::array<std::uint64_t, page_rows / 64> words{};

    /// Rows 0 to `count` - 1.
    static RowMask first(std::uint32_t count) {
        RowMask mask;
        for (std::uint32_t word = 0; word < count / 64; ++word) mask.words[word] = ~std::uint64_t{0};
        if (count % 64 != 0) mask.words[count / 64] = bit(count) - 1;
        return mask;
    }

    bool test(std::uint32_t row) const { return (words[row / 64] & bit(row)) != 0; }
    void set(std::uint32_t row) { words[row / 64] |= bit(row); }
    void reset(std::uint32_t row) { words[row / 64] &= ~bit(row); }
    void assign(std::uint32_t row, bool value) { value ? set(row) : reset(row); }

    void include(const RowMask& other) {
        for (std::size_t i = 0; i < words.size(); ++i) words[i] |= other.words[i];
    }
    void intersect(const RowMask& other) {
        for (std::size_t i = 0; i < words.size(); ++i) words[i] &= other.words[i];
    }
    void exclude(const RowMask& other) {
        for (std::size_t i = 0; i < words.size(); ++i) words[i] &= ~other.words[i];
    }

    bool any() const {
        std::uint64_t all = 0;
        for (const std::uint64_t word : words) all |= word;
        return all != 0;
    }
    std::uint32_t count() const {
        int total = 0;
        for (const std::uint64_t word : words) {
            if (word != 0) total += word == ~std::uint64_t{0} ? 64 : std::popcount(word);
        }
        return static_cast<std::uint32_t>(total);
    }

    /// Calls `visit(row)` in rising order.
    template <class Visit>
    void each(Visit&& visit) const {
        for (std::uint32_t i = 0; i < words.size(); ++i) {
            for (std::uint64_t word = words[i]; word != 0; word &= word - 1) visit(i * 64 + lowest(word));
        }
    }

    /// Calls `visit(first, count)` for each longest run of neighbouring rows.
    template <class Visit>
    void each_run(Visit&& visit) const {
        std::uint32_t start = 0;
        std::uint64_t inside = 0;
        for (std::uint32_t i = 0; i < words.size(); ++i) {
            // A bit of `edges` is a row that differs from the row before it.
            for (std::uint64_t edges = words[i] ^ (words[i] << 1 | inside); edges != 0; edges &= edges - 1) {
                const std::uint32_t row = i * 64 + lowest(edges);
                if (inside != 0) visit(start, row - start);
                start = row;
                inside ^= 1;
            }
        }
        if (inside != 0) visit(start, page_rows - start);
    }

    friend bool operator==(const RowMask&, const RowMask&) = default;

private:
    static std::uint64_t bit(std::uint32_t row) { return std::uint64_t{1} << (row % 64); }
    static std::uint32_t lowest(std::uint64_t word) { return static_cast<std::uint32_t>(std::countr_zero(word)); }
};

}  // namespace tactus
