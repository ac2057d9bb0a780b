#include <algorithm>
#include <random>
#include <system_error>

#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/assets/import/detail/pack_writer.hpp>

namespace tactus::importer {

using HeaderBytes = std::array<std::uint8_t, sizeof(detail::PackHeader)>;

PackWriter::PackWriter(std::filesystem::path file)
    : file_(std::move(file)), draft_(file_.parent_path() / text(".cooking-{:08x}", std::random_device()())) {
    auto created = os::File::create(draft_);
    if (created) stream_ = std::move(*created);
    require(created.error_or(std::error_code()));
    write(HeaderBytes{});
}

PackWriter::~PackWriter() {
    std::error_code ignored;
    if (stream_) std::filesystem::remove(draft_, ignored);
}

void PackWriter::require(std::error_code error) {
    if (error && status_) status_ = fail("{}: {}", file_.string(), error.message());
}

void PackWriter::write(std::span<const std::uint8_t> bytes) {
    if (status_) require(stream_.write(size_, std::as_bytes(bytes)));
    size_ += bytes.size();
}

std::uint32_t PackWriter::add_piece(const CookedPiece& cooked) {
    const Bytes& bytes = cooked.bytes;
    const Pack::Piece piece{size_, bytes.size(), detail::checksum_of(bytes), cooked.encoding, cooked.inflated_size};
    const auto [known, added] =
        numbers_.try_emplace({piece.size, piece.checksum, piece.encoding}, static_cast<std::uint32_t>(pieces_.size()));
    if (added) {
        pieces_.push_back(piece);
        write(bytes);
    }
    return known->second;
}

Result<std::uint64_t> PackWriter::finish(const std::string& cooked_by) {
    std::ranges::sort(entries_, {}, &Pack::Entry::path);
    detail::PieceWriter index;
    detail::transfer_index(index, detail::pack_version, cooked_by, pieces_, entries_);
    if (index.bytes.size() > detail::most_index_bytes) {
        return fail("{}: the index of its {} files is over the limit of {} MiB", file_.string(), entries_.size(),
                    detail::most_index_bytes >> 20);
    }
    write(index.bytes);
    const detail::PackHeader header{.index_size = static_cast<std::uint32_t>(index.bytes.size()),
                                    .size = size_,
                                    .index_checksum = detail::checksum_of(index.bytes)};
    if (status_) require(stream_.write(0, std::as_bytes(std::span(&header, 1))));
    if (status_) require(stream_.sync());
    if (status_) require(os::replace_file(draft_, file_));
    return status_.transform([&] { return header.size; });
}

}  // namespace tactus::importer
