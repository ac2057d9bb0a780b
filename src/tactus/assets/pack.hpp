#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tactus/assets/importers.hpp>
#include <tactus/os/file.hpp>

namespace tactus {

namespace detail {
class PieceReader;
}

/// A folder of assets, cooked into one file that needs no importer to read. `Assets` reads it through the folder's
/// paths. Opening checks its size and index, and each load checks the pieces that it reads. Any thread may use it.
/// Every error names the pack.
class Pack {
public:
    enum class Kind : std::uint8_t { file, model, image, sound };
    /// Only a fuzzer ignores them. All that is read is validated either way.
    enum class Checksums : std::uint8_t { verify, ignore };

    /// What a piece's bytes are. A `picture` is a PNG, JPEG or WebP file, and a `sound` holds an Ogg, FLAC or MP3 file.
    enum class Encoding : std::uint8_t { plain, deflated, picture, sound };

    /// A run of bytes, which entries with the same content share.
    struct Piece {
        std::uint64_t offset = 0, size = 0, checksum = 0;
        Encoding encoding = Encoding::plain;
        /// Only of a deflated piece.
        std::uint64_t inflated_size = 0;
    };
    /// A file that an entry was cooked from, which tells whether it must be cooked again.
    struct Source {
        std::string path;
        std::uint64_t checksum = 0;
    };
    struct Entry {
        std::string path;
        Kind kind = Kind::file;
        /// In `pieces()`.
        std::vector<std::uint32_t> pieces;
        std::vector<Source> sources;
    };

    static Result<std::shared_ptr<const Pack>> open(const std::filesystem::path& file);
    static Result<std::shared_ptr<const Pack>> from_bytes(std::string name, Bytes bytes,
                                                          Checksums checksums = Checksums::verify);
    Pack(const Pack&) = delete;

    const std::string& name() const { return name_; }
    std::uint64_t size() const { return size_; }
    /// Of its format.
    std::uint32_t version() const { return version_; }
    /// The version of Tactus that cooked it.
    const std::string& cooked_by() const { return cooked_by_; }
    /// In the order of their paths.
    std::span<const Entry> entries() const { return entries_; }
    std::span<const Piece> pieces() const { return pieces_; }
    const Entry* find(std::string_view path) const;

    Result<ModelData> model(std::string_view path) const;
    Result<ImageData> image(std::string_view path, ColourSpace space) const;
    Result<SoundData> sound(std::string_view path, bool streamed) const;
    /// A file that is not a model, image or sound.
    Result<Bytes> bytes(std::string_view path) const;
    /// Loads every entry, and returns the first error.
    Result<> check() const;

private:
    friend class detail::PieceReader;

    Pack(std::string name, Checksums checksums) : name_(std::move(name)), checksums_(checksums) {}
    Result<> read_index();
    Result<> read(std::uint64_t offset, std::span<std::uint8_t> into) const;
    template <class Decode>
    auto load(std::string_view path, Kind kind, Decode decode) const;

    std::string name_, cooked_by_;
    Checksums checksums_;
    /// It is in this file, or else in `memory_`.
    os::File file_;
    Bytes memory_;
    std::uint64_t size_ = 0;
    std::uint32_t version_ = 0;
    std::vector<Piece> pieces_;
    std::vector<Entry> entries_;
};

}  // namespace tactus
