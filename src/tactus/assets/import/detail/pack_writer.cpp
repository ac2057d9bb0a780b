#include <algorithm>
#include <cerrno>
#include <random>
#include <system_error>

#include <unistd.h>

#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/assets/import/detail/pack_writer.hpp>

namespace tactus::importer {

using HeaderBytes = std::array<std::uint8_t, sizeof(detail::PackHeader)>;

PackWriter::PackWriter(std::filesystem::path file)
    : file_(std::move(file)),
      draft_(file_.parent_path() / text(".cooking-{:08x}", std::random_device()())),
      stream_(std::fopen(draft_.c_str(), "wbx")) {
    require(stream_ != nullptr);
    write(HeaderBytes{});
}

PackWriter::~PackWriter() {
    if (!stream_) return;
    std::fclose(stream_);
    std::remove(draft_.c_str());
}

void PackWriter::require(bool worked) {
    if (!worked && status_) status_ = fail("{}: {}", file_.string(), std::generic_category().message(errno));
}

void PackWriter::write(std::span<const std::uint8_t> bytes) {
    if (status_ && !bytes.empty()) require(std::fwrite(bytes.data(), bytes.size(), 1, stream_) == 1);
    size_ += bytes.size();
}

std::uint32_t PackWriter::add_piece(const Bytes& bytes) {
    const Pack::Piece piece{size_, bytes.size(), detail::checksum_of(bytes)};
    const auto [known, added] =
        numbers_.try_emplace({piece.size, piece.checksum}, static_cast<std::uint32_t>(pieces_.size()));
    if (added) {
        pieces_.push_back(piece);
        write(bytes);
    }
    return known->second;
}

Result<std::uint64_t> PackWriter::finish(const std::string& cooked_by) {
    std::ranges::sort(entries_, {}, &Pack::Entry::path);
    detail::PieceWriter index;
    detail::transfer_index(index, cooked_by, pieces_, entries_);
    if (index.bytes.size() > detail::most_index_bytes) {
        return fail("{}: the index of its {} files is over the limit of {} MiB", file_.string(), entries_.size(),
                    detail::most_index_bytes >> 20);
    }
    write(index.bytes);
    const detail::PackHeader header{.index_size = static_cast<std::uint32_t>(index.bytes.size()),
                                    .size = size_,
                                    .index_checksum = detail::checksum_of(index.bytes)};
    if (status_) require(std::fseek(stream_, 0, SEEK_SET) == 0);
    write(std::bit_cast<HeaderBytes>(header));
    if (status_) require(std::fflush(stream_) == 0 && fsync(fileno(stream_)) == 0);
    if (status_) require(std::rename(draft_.c_str(), file_.c_str()) == 0);
    return status_.transform([&] { return header.size; });
}

}  // namespace tactus::importer
