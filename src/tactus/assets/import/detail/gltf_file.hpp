#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tactus/assets/import/detail/accessor.hpp>
#include <tactus/assets/import/detail/image_decoders.hpp>
#include <tactus/assets/import/detail/json.hpp>
#include <tactus/assets/importers.hpp>

namespace tactus::importer {

using ByteSpan = std::span<const std::uint8_t>;

/// A .gltf or .glb file: its JSON, and checked access to its binary data. Buffers are read, and views are
/// decompressed, once and on first use. Arguments called `reference` are the numbers in the JSON that name an item.
class GltfFile {
    struct Chunks {
        std::string_view json;
        std::optional<ByteSpan> binary;
    };
    Chunks chunks_;
    std::shared_ptr<const nlohmann::json> document_;

public:
    /// `file` must outlive it.
    GltfFile(ByteSpan file, ImportSource& source);

    const Json root;

    /// Call it before allocating or looping in proportion to a number in the file.
    void spend(const Json& place, std::uint64_t count, std::uint64_t bytes_each);
    /// Zeroed memory that lasts as long as this does.
    std::span<std::uint8_t> allocate(const Json& place, std::uint64_t count, std::uint64_t bytes_each);
    void note(std::string message) { source_.note(std::move(message)); }

    Result<ImageData> image(ByteSpan bytes, ColourSpace space) {
        return decode_texture(bytes, space, pixels_, source_);
    }
    ByteSpan uri(const Json& uri);
    ByteSpan view(const Json& reference);
    /// `types` are those allowed here, such as "VEC3".
    Accessor accessor(const Json& reference, std::initializer_list<std::string_view> types);
    /// All the numbers of an accessor, which must be finite.
    std::vector<float> floats(const Json& reference, std::initializer_list<std::string_view> types);

private:
    static Chunks split(ByteSpan file);
    ByteSpan buffer(const Json& reference);
    ByteSpan buffer_range(const Json& range);
    ByteSpan decompress_meshopt(const Json& extension);
    Accessor open_accessor(const Json& accessor);
    void locate(Accessor& accessor, const Json& holder);
    void apply_sparse(Accessor& accessor, const Json& sparse);

    ImportSource& source_;
    Allowance geometry_ = Allowance::for_geometry();
    Allowance pixels_ = Allowance::for_pixels();
    std::deque<Bytes> storage_;
    std::map<std::string, ByteSpan> files_;
    std::map<std::uint32_t, ByteSpan> buffers_, views_;
    std::map<std::uint32_t, Accessor> accessors_;
};

}  // namespace tactus::importer
