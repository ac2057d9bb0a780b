#pragma once

#include <map>

#include <tactus/assets/import/detail/pack_encoders.hpp>
#include <tactus/os/file.hpp>

namespace tactus::importer {

/// Writes a pack piece by piece into a draft beside it, which takes its place only once it is whole.
class PackWriter {
public:
    explicit PackWriter(std::filesystem::path file);
    PackWriter(const PackWriter&) = delete;
    ~PackWriter();

    /// Returns the piece's number. One that is there already is not stored again.
    std::uint32_t add_piece(const CookedPiece& cooked);
    void add_entry(Pack::Entry entry) { entries_.push_back(std::move(entry)); }
    /// The first failure to write.
    const Result<>& status() const { return status_; }
    /// Returns the pack's size.
    Result<std::uint64_t> finish(const std::string& cooked_by);

private:
    void require(std::error_code error);
    void write(std::span<const std::uint8_t> bytes);

    std::filesystem::path file_, draft_;
    os::File stream_;
    Result<> status_;
    std::uint64_t size_ = 0;
    std::vector<Pack::Piece> pieces_;
    /// By size, checksum and encoding.
    std::map<std::tuple<std::uint64_t, std::uint64_t, Pack::Encoding>, std::uint32_t> numbers_;
    std::vector<Pack::Entry> entries_;
};

}  // namespace tactus::importer
