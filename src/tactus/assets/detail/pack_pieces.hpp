// Reading and writing the pieces of a pack. The two classes have the same members, so that one function template
// states a layout for both.
#pragma once

#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include <tactus/assets/detail/refusal.hpp>
#include <tactus/assets/pack.hpp>

namespace tactus::detail {

static_assert(std::endian::native == std::endian::little, "packs are little-endian");

/// Not proof against an adversary, which is why all that a pack holds is validated too.
std::uint64_t checksum_of(std::span<const std::uint8_t> bytes);

/// Differences come in groups of this many bytes, and a group of zeros is only a clear bit in a mask.
inline constexpr std::size_t group_bytes = 64;

constexpr std::size_t mask_bytes(std::size_t groups) { return (groups + 7) / 8; }
constexpr std::size_t groups_in(std::size_t bytes) { return (bytes + group_bytes - 1) / group_bytes; }

class PieceWriter {
public:
    Bytes bytes;

    template <class Number>
        requires std::is_arithmetic_v<Number>
    void number(const Number& value) {
        raw({reinterpret_cast<const std::uint8_t*>(&value), sizeof value});
    }
    void finite(float value) { number(value); }
    template <class Choice>
    void choice(Choice value, Choice /*last*/) {
        number(static_cast<std::uint8_t>(value));
    }
    void words(const std::string& value);
    template <class Item, class Each>
    void list(const std::vector<Item>& items, Each each) {
        number(static_cast<std::uint32_t>(items.size()));
        for (const Item& item : items) each(item);
    }
    /// Records without padding, as columns of bytes that differ from the record before, which deflate well.
    template <class Record>
    void records(const std::vector<Record>& items) {
        number(static_cast<std::uint32_t>(items.size()));
        columns(reinterpret_cast<const std::uint8_t*>(items.data()), items.size(), sizeof(Record));
    }

    void raw(std::span<const std::uint8_t> more) { bytes.insert(bytes.end(), more.begin(), more.end()); }
    void columns(const std::uint8_t* data, std::size_t count, std::size_t stride);

private:
    /// A mask, and then the groups that are not all zero.
    void groups(std::span<const std::uint8_t> differences);
};

/// Reads through a small buffer, which stays in the cache from the file to the checksum to the decoder. After a fault
/// it gives zeros and empty lists, and `finish` reports the first one.
class PieceReader {
public:
    /// The most that one call to `take` gives.
    static constexpr std::size_t chunk_bytes = 64 << 10;

    /// What it decodes comes off `allowance`.
    PieceReader(const Pack& pack, Pack::Piece piece, std::uint64_t& allowance);

    const Pack::Piece& piece() const { return piece_; }
    /// Reads all of a deflated piece, and goes on with what that holds.
    void inflate();

    template <class Number>
        requires std::is_arithmetic_v<Number>
    void number(Number& value) {
        const std::uint8_t* source = take(sizeof value);
        value = 0;
        if (source) std::memcpy(&value, source, sizeof value);
    }
    void finite(float& value);
    template <class Choice>
    void choice(Choice& value, Choice last) {
        value = static_cast<Choice>(code(static_cast<std::uint8_t>(last)));
    }
    void words(std::string& value);
    template <class Item, class Each>
    void list(std::vector<Item>& items, Each each) {
        // It grows only as items really come, so a false count costs nothing.
        for (std::uint32_t left = count(); left > 0 && spend(sizeof(Item), 0); --left) each(items.emplace_back());
    }
    template <class Record>
    void records(std::vector<Record>& items) {
        static_assert(sizeof(Record) % 4 == 0 && sizeof(Record) <= 64);
        const std::uint64_t size = count();
        if (!spend(size * sizeof(Record), size * sizeof(Record) / group_bytes / 8)) return;
        items.resize(static_cast<std::size_t>(size));
        columns(reinterpret_cast<std::uint8_t*>(items.data()), items.size(), sizeof(Record));
    }

    void columns(std::uint8_t* data, std::size_t count, std::size_t stride);
    /// The next bytes, until the next call. Null after a fault.
    const std::uint8_t* take(std::size_t size);
    /// Adds what `PieceWriter::groups` wrote to `sums`, which is at most a chunk long.
    void add_groups(std::span<std::uint8_t> sums);
    /// Whether `bytes` may be allocated for something that takes at least `least_stored` of the piece.
    bool spend(std::uint64_t bytes, std::uint64_t least_stored);
    void refuse(std::string_view cause);
    /// All that is left of the piece.
    Bytes rest();
    /// Reads to the end. A wrong checksum comes before any other fault, since it explains them.
    Result<> finish();

private:
    std::uint64_t left() const { return piece_.size - fetched_ + (end_ - next_); }
    std::uint32_t count();
    std::uint8_t code(std::uint8_t last);
    void fetch();

    const Pack& pack_;
    Pack::Piece piece_;
    std::uint64_t& allowance_;
    std::unique_ptr<std::uint8_t[]> buffer_;
    std::size_t next_ = 0, end_ = 0;
    std::uint64_t fetched_ = 0, checksum_ = 0;
    Result<> result_, input_;
};

/// The pieces of one entry, and how much they may decode to.
class EntryReader {
public:
    EntryReader(const Pack& pack, const Pack::Entry& entry);

    /// By its place in the entry. One that is not there reads as a fault.
    PieceReader piece(std::size_t place);
    Result<Bytes> whole(std::size_t place);
    /// As it lies in the pack, and so not inflated.
    Result<Bytes> stored(std::size_t place);
    std::uint32_t version() const { return pack_.version(); }

    importer::Allowance pixels = importer::Allowance::for_pixels();

private:
    const Pack& pack_;
    const Pack::Entry& entry_;
    std::uint64_t allowance_;
};

}  // namespace tactus::detail
