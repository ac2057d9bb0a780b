#include <algorithm>
#include <array>
#include <system_error>

#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/assets/detail/pixels.hpp>
#include <tactus/core/files.hpp>

namespace tactus {
namespace {

std::string_view words_for(Pack::Kind kind) {
    return std::array{"a plain file", "a model", "an image", "a sound"}[std::to_underlying(kind)];
}

Result<> check_entries(std::span<const Pack::Entry> entries, std::size_t pieces) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (i > 0 && entries[i - 1].path >= entries[i].path) return fail("its entries are out of order");
        if (std::ranges::any_of(entries[i].pieces, [&](std::uint32_t piece) { return piece >= pieces; })) {
            return fail("entry {} refers to a piece that is not there", i);
        }
    }
    return {};
}

}  // namespace

Result<std::shared_ptr<const Pack>> Pack::open(const std::filesystem::path& file) {
    std::shared_ptr<Pack> pack(new Pack(file.string(), Checksums::verify));
    auto opened = os::File::open(file);
    if (!opened) return fail_within(pack->name_, detail::read_error(opened.error()));
    if (!opened->is_regular()) return fail(Error::Kind::unreadable, "{}: it is not a regular file", pack->name_);
    const auto size = opened->size();
    if (!size) return fail_within(pack->name_, detail::read_error(size.error()));
    pack->file_ = std::move(*opened);
    pack->size_ = *size;
    if (const Result<> read = pack->read_index(); !read) return fail_within(pack->name_, read.error().as_damage());
    return pack;
}

Result<std::shared_ptr<const Pack>> Pack::from_bytes(std::string name, Bytes bytes, Checksums checksums) {
    std::shared_ptr<Pack> pack(new Pack(std::move(name), checksums));
    pack->size_ = bytes.size();
    pack->memory_ = std::move(bytes);
    if (const Result<> read = pack->read_index(); !read) return fail_within(pack->name_, read.error().as_damage());
    return pack;
}

Result<> Pack::read_index() {
    using detail::PackHeader;
    std::array<std::uint8_t, sizeof(PackHeader)> start{};
    const auto present = static_cast<std::size_t>(std::min<std::uint64_t>(size_, start.size()));
    if (Result<> got = read(0, std::span(start).first(present)); !got) return got;
    if (!detail::starts_like_pack(std::span(start).first(present))) return fail("it is not a Tactus pack");
    if (present < start.size()) return fail("it is truncated: {} bytes do not hold a header", size_);
    const auto header = std::bit_cast<PackHeader>(start);
    if (header.version == 0 || header.version > detail::pack_version) {
        return fail("it is a pack of version {}, and this program reads 1 to {}; cook it again with `tactus pack`",
                    header.version, detail::pack_version);
    }
    version_ = header.version;
    if (size_ < header.size) return fail("it is truncated: it has {} of its {} bytes", size_, header.size);
    if (size_ > header.size) return fail("it is damaged: it has {} bytes instead of {}", size_, header.size);
    if (header.index_size > std::min(size_ - start.size(), detail::most_index_bytes)) {
        return fail("it is damaged: its index cannot be {} bytes long", header.index_size);
    }

    const std::uint64_t index_offset = size_ - header.index_size;
    std::uint64_t allowance = detail::most_index_bytes * 8;
    detail::PieceReader index(*this, {index_offset, header.index_size, header.index_checksum}, allowance);
    detail::transfer_index(index, version_, cooked_by_, pieces_, entries_);
    if (const Result<> finished = index.finish(); !finished) return fail_within("its index", finished.error());

    // The pieces fill all that lies between the header and the index, so no byte goes unchecked.
    std::uint64_t offset = start.size();
    for (Piece& piece : pieces_) {
        if (piece.size > index_offset - offset) return fail("its pieces run into its index");
        piece.offset = std::exchange(offset, offset + piece.size);
    }
    if (offset != index_offset) return fail("its pieces stop short of its index");
    return check_entries(entries_, pieces_.size());
}

Result<> Pack::read(std::uint64_t offset, std::span<std::uint8_t> into) const {
    if (!file_) {
        std::ranges::copy(std::span(memory_).subspan(static_cast<std::size_t>(offset), into.size()), into.begin());
        return {};
    }
    const auto count = file_.read(offset, std::as_writable_bytes(into));
    if (!count) return std::unexpected(detail::read_error(count.error()));
    if (*count < into.size()) return fail("it has been truncated since it was opened");
    return {};
}

const Pack::Entry* Pack::find(std::string_view path) const {
    const auto found = std::ranges::lower_bound(entries_, path, {}, &Entry::path);
    return found != entries_.end() && found->path == path ? &*found : nullptr;
}

template <class Decode>
auto Pack::load(std::string_view path, Kind kind, Decode decode) const {
    using Loaded = std::invoke_result_t<Decode, detail::EntryReader&>;
    const Entry* entry = find(path);
    if (!entry) return Loaded(fail(Error::Kind::missing, "no such file in {}", name_));
    if (entry->kind != kind) {
        return Loaded(fail(Error::Kind::damaged, "{} holds it as {}, and not as {}", name_, words_for(entry->kind),
                           words_for(kind)));
    }
    detail::EntryReader reader(*this, *entry);
    Loaded loaded = decode(reader);
    if (!loaded) return Loaded(fail(Error::Kind::damaged, "in {}: {}", name_, loaded.error().message));
    return loaded;
}

Result<ModelData> Pack::model(std::string_view path) const { return load(path, Kind::model, detail::unpack_model); }

Result<ImageData> Pack::image(std::string_view path, ColourSpace space) const {
    return load(path, Kind::image, [&](detail::EntryReader& entry) {
        const auto finish = [&](ImageData image) {
            detail::convert_image(image, space);
            return finish_image(image).transform([&] { return std::move(image); });
        };
        if (version_ > 1) return detail::unpack_image(entry, 0, space).and_then(finish);
        return detail::unpack_image_v1(entry, 0, space == ColourSpace::linear ? 2 : 1, ColourSpace::srgb)
            .and_then(finish);
    });
}

Result<SoundData> Pack::sound(std::string_view path, bool streamed) const {
    return load(path, Kind::sound, [&](detail::EntryReader& entry) {
        if (version_ > 1) return detail::unpack_sound(entry, streamed);
        return entry.whole(0).and_then(
            [&](Bytes piece) { return detail::unpack_sound_v1(std::move(piece), streamed); });
    });
}

Result<Bytes> Pack::bytes(std::string_view path) const {
    return load(path, Kind::file, [](detail::EntryReader& entry) { return entry.whole(0); });
}

Result<> Pack::check() const {
    for (const Entry& entry : entries_) {
        Result<> result;
        const auto keep = [&](const auto& loaded) {
            if (!loaded) result = fail_within(entry.path, loaded.error());
        };
        switch (entry.kind) {
            case Kind::file: keep(bytes(entry.path)); break;
            case Kind::model: keep(model(entry.path)); break;
            case Kind::sound: keep(sound(entry.path, false)); break;
            case Kind::image:
                keep(image(entry.path, ColourSpace::srgb));
                if (version_ == 1) keep(image(entry.path, ColourSpace::linear));
        }
        if (!result) return result;
    }
    return {};
}

}  // namespace tactus
