#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include <tactus/assets/detail/pack_format.hpp>

namespace tactus::detail {
namespace {

/// Records are turned into columns this many at a time, which fit the cache.
constexpr std::size_t records_per_block = 1024;

/// Each step is a bijection of the state and of the word, so a change within one word always changes the result.
std::uint64_t mix_word(std::uint64_t state, std::uint64_t word) {
    return std::rotl((state ^ word) * 0x9E3779B97F4A7C15, 29) * 0xD6E8FEB86659FD93;
}

std::uint64_t add_chunk(std::uint64_t checksum, std::span<const std::uint8_t> chunk) {
    // Four chains, so that the multiplier never waits.
    std::uint64_t a = 1, b = 2, c = 3, d = 4;
    const auto add_stripe = [&](const std::uint8_t* stripe) {
        std::uint64_t words[4];
        std::memcpy(words, stripe, sizeof words);
        a = mix_word(a, words[0]);
        b = mix_word(b, words[1]);
        c = mix_word(c, words[2]);
        d = mix_word(d, words[3]);
    };
    std::array<std::uint8_t, 32> tail{};
    const std::size_t whole = chunk.size() - chunk.size() % tail.size();
    for (std::size_t at = 0; at < whole; at += tail.size()) add_stripe(chunk.data() + at);
    std::ranges::copy(chunk.subspan(whole), tail.begin());
    add_stripe(tail.data());
    for (const std::uint64_t word : {a, b, c, d, std::uint64_t{chunk.size()}}) checksum = mix_word(checksum, word);
    return checksum;
}

void add_bytes(std::uint8_t* sums, const std::uint8_t* differences, std::size_t count) {
    using Lanes [[gnu::vector_size(16)]] = std::uint8_t;
    std::size_t at = 0;
    for (Lanes sum, difference; at + sizeof(Lanes) <= count; at += sizeof(Lanes)) {
        std::memcpy(&sum, sums + at, sizeof sum);
        std::memcpy(&difference, differences + at, sizeof difference);
        sum += difference;
        std::memcpy(sums + at, &sum, sizeof sum);
    }
    for (; at < count; ++at) sums[at] += differences[at];
}

}  // namespace

std::uint64_t checksum_of(std::span<const std::uint8_t> bytes) {
    std::uint64_t checksum = 0;
    for (std::size_t at = 0; at < bytes.size(); at += PieceReader::chunk_bytes) {
        checksum = add_chunk(checksum, bytes.subspan(at, std::min(PieceReader::chunk_bytes, bytes.size() - at)));
    }
    return checksum;
}

void PieceWriter::words(const std::string& value) {
    number(static_cast<std::uint32_t>(value.size()));
    raw({reinterpret_cast<const std::uint8_t*>(value.data()), value.size()});
}

void PieceWriter::groups(std::span<const std::uint8_t> differences) {
    const std::size_t mask = bytes.size(), count = groups_in(differences.size());
    bytes.resize(mask + mask_bytes(count));
    for (std::size_t i = 0; i < count; ++i) {
        const auto group =
            differences.subspan(i * group_bytes, std::min(group_bytes, differences.size() - i * group_bytes));
        if (std::ranges::all_of(group, [](std::uint8_t difference) { return difference == 0; })) continue;
        bytes[mask + i / 8] |= static_cast<std::uint8_t>(1U << i % 8);
        raw(group);
    }
}

void PieceWriter::columns(const std::uint8_t* data, std::size_t count, std::size_t stride) {
    Bytes block;
    for (std::size_t first = 0; first < count; first += records_per_block) {
        block.clear();
        for (std::size_t column = 0; column < stride; ++column) {
            std::uint8_t before = 0;
            for (std::size_t i = first; i < std::min(count, first + records_per_block); ++i) {
                const std::uint8_t value = data[i * stride + column];
                block.push_back(static_cast<std::uint8_t>(value - std::exchange(before, value)));
            }
        }
        groups(block);
    }
}

PieceReader::PieceReader(const Pack& pack, Pack::Piece piece, std::uint64_t& allowance)
    : pack_(pack),
      piece_(piece),
      allowance_(allowance),
      buffer_(std::make_unique_for_overwrite<std::uint8_t[]>(
          static_cast<std::size_t>(std::min<std::uint64_t>(piece.size, 2 * chunk_bytes)))) {}

void PieceReader::inflate() {
    const Bytes stored = rest();
    if (const Result<> read = finish(); !read) return refuse(read.error().message);
    constexpr std::uint64_t best_ratio = 1032;
    if (piece_.inflated_size > std::min(allowance_, piece_.size * best_ratio))
        return refuse("it states a size that it cannot inflate to");
    next_ = 0;
    end_ = static_cast<std::size_t>(piece_.inflated_size);
    buffer_ = std::make_unique_for_overwrite<std::uint8_t[]>(end_);
    if (const Result<> inflated = inflate_piece(piece_, stored, {buffer_.get(), end_}); !inflated)
        refuse(inflated.error().message);
}

void PieceReader::fetch() {
    std::memmove(buffer_.get(), buffer_.get() + next_, end_ - next_);
    end_ -= std::exchange(next_, 0);
    const std::span chunk(buffer_.get() + end_,
                          static_cast<std::size_t>(std::min<std::uint64_t>(chunk_bytes, piece_.size - fetched_)));
    input_ = pack_.read(piece_.offset + fetched_, chunk);
    if (!input_) return refuse(input_.error().message);
    checksum_ = add_chunk(checksum_, chunk);
    fetched_ += chunk.size();
    end_ += chunk.size();
}

const std::uint8_t* PieceReader::take(std::size_t size) {
    if (size > left()) refuse("it ends too soon");
    if (result_ && size > end_ - next_) fetch();
    return result_ ? buffer_.get() + std::exchange(next_, next_ + size) : nullptr;
}

void PieceReader::refuse(std::string_view cause) {
    if (result_) result_ = fail("{}", cause);
}

bool PieceReader::spend(std::uint64_t bytes, std::uint64_t least_stored) {
    if (least_stored > left()) refuse("it ends too soon");
    if (bytes > allowance_) refuse("it decodes to more than the limit for an asset of its size");
    if (result_) allowance_ -= bytes;
    return result_.has_value();
}

std::uint32_t PieceReader::count() {
    std::uint32_t value = 0;
    number(value);
    return value;
}

std::uint8_t PieceReader::code(std::uint8_t last) {
    std::uint8_t value = 0;
    number(value);
    if (value <= last) return value;
    refuse(text("{} is not one of the choices 0 to {}", value, last));
    return 0;
}

void PieceReader::finite(float& value) {
    number(value);
    if (!std::isfinite(value)) refuse("a number is not finite");
}

void PieceReader::words(std::string& value) {
    const std::uint32_t size = count();
    if (!spend(size, size)) return;
    while (value.size() < size) {
        const std::size_t more = std::min<std::size_t>(chunk_bytes, size - value.size());
        const std::uint8_t* source = take(more);
        if (!source) return;
        value.append(reinterpret_cast<const char*>(source), more);
    }
}

void PieceReader::add_groups(std::span<std::uint8_t> sums) {
    std::array<std::uint8_t, mask_bytes(groups_in(chunk_bytes))> mask{};
    const std::size_t count = groups_in(sums.size());
    const std::uint8_t* stored = take(mask_bytes(count));
    if (!stored) return;
    std::copy_n(stored, mask_bytes(count), mask.begin());
    const auto present = [&](std::size_t group) { return (mask[group / 8] >> group % 8 & 1) != 0; };
    for (std::size_t group = 0; group < count; ++group) {
        if (!present(group)) continue;
        const std::size_t start = group * group_bytes;
        while (group + 1 < count && present(group + 1)) ++group;
        const std::size_t size = std::min((group + 1) * group_bytes, sums.size()) - start;
        const std::uint8_t* differences = take(size);
        if (!differences) return;
        add_bytes(&sums[start], differences, size);
    }
}

void PieceReader::columns(std::uint8_t* data, std::size_t count, std::size_t stride) {
    Bytes block;
    for (std::size_t first = 0; first < count && result_; first += records_per_block) {
        const std::size_t rows = std::min(records_per_block, count - first);
        block.assign(rows * stride, 0);
        add_groups(block);
        // Every record is a whole number of words, and four columns at once make a quarter of the stores.
        for (std::size_t column = 0; column < stride; column += 4) {
            const std::uint8_t* source = &block[column * rows];
            std::uint8_t* target = data + first * stride + column;
            std::uint8_t a = 0, b = 0, c = 0, d = 0;
            for (std::size_t i = 0; i < rows; ++i, target += stride) {
                a += source[i], b += source[rows + i], c += source[2 * rows + i], d += source[3 * rows + i];
                const std::uint32_t word = a | b << 8U | c << 16U | std::uint32_t{d} << 24U;
                std::memcpy(target, &word, sizeof word);
            }
        }
    }
}

Bytes PieceReader::rest() {
    Bytes bytes;
    if (!spend(left(), 0)) return bytes;
    bytes.reserve(static_cast<std::size_t>(left()));
    while (left() > 0) {
        const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(left(), chunk_bytes));
        const std::uint8_t* source = take(size);
        if (!source) break;
        bytes.insert(bytes.end(), source, source + size);
    }
    return bytes;
}

Result<> PieceReader::finish() {
    if (left() > 0) refuse("it has bytes left over");
    while (input_ && fetched_ < piece_.size) {
        next_ = end_;
        fetch();
    }
    if (!input_) return input_;
    if (pack_.checksums_ == Pack::Checksums::verify && checksum_ != piece_.checksum) {
        return fail("it is damaged: the {} bytes from offset {} do not match their checksum", piece_.size,
                    piece_.offset);
    }
    return result_;
}

EntryReader::EntryReader(const Pack& pack, const Pack::Entry& entry) : pack_(pack), entry_(entry) {
    // As in an import, it grows with the bytes that are stored, and naming a piece many times gains nothing.
    std::vector<std::uint32_t> distinct = entry.pieces;
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    std::uint64_t stored = 0;
    for (const std::uint32_t piece : distinct) stored += pack.pieces()[piece].size;
    constexpr std::uint64_t most = std::min<std::uint64_t>(std::uint64_t{8} << 30, PTRDIFF_MAX);
    allowance_ = std::min(most, (std::uint64_t{384} << 20) + std::min(most, stored) * 1024);
    pixels.earn(std::min(most, stored));
}

PieceReader EntryReader::piece(std::size_t place) {
    const bool present = place < entry_.pieces.size();
    PieceReader reader(pack_, present ? pack_.pieces()[entry_.pieces[place]] : Pack::Piece{}, allowance_);
    if (!present) reader.refuse("a piece is missing");
    if (reader.piece().encoding == Pack::Encoding::deflated) reader.inflate();
    return reader;
}

Result<Bytes> EntryReader::whole(std::size_t place) {
    PieceReader reader = piece(place);
    Bytes bytes = reader.rest();
    return reader.finish().transform([&] { return std::move(bytes); });
}

Result<Bytes> EntryReader::stored(std::size_t place) {
    PieceReader reader(pack_, pack_.pieces()[entry_.pieces[place]], allowance_);
    Bytes bytes = reader.rest();
    return reader.finish().transform([&] { return std::move(bytes); });
}

}  // namespace tactus::detail
