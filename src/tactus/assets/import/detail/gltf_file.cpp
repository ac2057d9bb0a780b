#include <bit>
#include <cstring>

#include <meshoptimizer.h>

#include <tactus/assets/import/detail/gltf_file.hpp>
#include <tactus/assets/import/detail/uri.hpp>

namespace tactus::importer {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are read in place");

std::uint32_t word_at(ByteSpan bytes, std::size_t offset) {
    if (bytes.size() < offset + 4) refuse("the GLB is truncated in a header");
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[offset], 4);
    return word;
}

}  // namespace

GltfFile::GltfFile(ByteSpan file, ImportSource& source)
    : chunks_(split(file)), document_(Json::parse(chunks_.json)), root(*document_), source_(source) {
    geometry_.earn(file.size());
    pixels_.earn(file.size());
}

GltfFile::Chunks GltfFile::split(ByteSpan file) {
    const std::string_view whole = as_text(file);
    if (!whole.starts_with("glTF")) {
        const std::size_t first = whole.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
        if (first == std::string_view::npos) refuse("it is empty");
        if (whole.starts_with("\xFF\xFE") || whole.starts_with("\xFE\xFF")) refuse("it is UTF-16; save it as UTF-8");
        if (whole[first] != '{')
            refuse("it is not glTF, GLB, FBX or OBJ: it starts with {}", quote(whole.substr(0, 32)));
        return {whole};
    }
    if (word_at(file, 4) != 2) refuse("GLB version {} is not supported, only 2", word_at(file, 4));
    const std::size_t length = word_at(file, 8);
    if (length > file.size()) refuse("the GLB is truncated: it has {} of its {} bytes", file.size(), length);
    file = file.first(length);
    Chunks chunks;
    // Chunks after the first two belong to extensions.
    for (std::size_t index = 0, offset = 12; index < 2 && (index == 0 || offset + 8 <= length); ++index) {
        const std::size_t size = word_at(file, offset);
        const std::uint32_t type = word_at(file, offset + 4);
        offset += 8;
        if (size > length - offset) {
            refuse("the GLB is truncated: chunk {} has {} of its {} bytes", index, length - offset, size);
        }
        constexpr std::uint32_t json_type = 0x4E4F534A, binary_type = 0x004E4942;
        if (index == 0 && type != json_type) refuse("the GLB's first chunk is not JSON");
        if (index == 0) chunks.json = as_text(file.subspan(offset, size));
        if (type == binary_type) chunks.binary = file.subspan(offset, size);
        offset += size;
    }
    return chunks;
}

void GltfFile::spend(const Json& place, std::uint64_t count, std::uint64_t bytes_each) {
    place.check(geometry_.spend(count, bytes_each));
}

std::span<std::uint8_t> GltfFile::allocate(const Json& place, std::uint64_t count, std::uint64_t bytes_each) {
    spend(place, count, bytes_each);
    return storage_.emplace_back(count * bytes_each);
}

ByteSpan GltfFile::uri(const Json& uri) {
    std::variant<Bytes, std::string> target = uri.check(decode_uri(uri.string()));
    if (Bytes* content = std::get_if<Bytes>(&target)) return storage_.emplace_back(std::move(*content));
    const std::string& path = std::get<std::string>(target);
    if (const auto found = files_.find(path); found != files_.end()) return found->second;
    Result<Bytes> bytes = source_.read_beside(path);
    if (!bytes) uri.refuse("{}: {}", quote(path), bytes.error().message);
    geometry_.earn(bytes->size());
    pixels_.earn(bytes->size());
    spend(uri, bytes->size(), 1);
    return files_[path] = storage_.emplace_back(std::move(*bytes));
}

ByteSpan GltfFile::buffer(const Json& reference) {
    const std::uint32_t index = reference.index_in(root["buffers"]);
    if (const auto found = buffers_.find(index); found != buffers_.end()) return found->second;
    const Json buffer = root["buffers"].at(index), address = buffer["uri"];
    if (!address && !(index == 0 && chunks_.binary)) buffer.refuse("it has no uri, and is not a GLB's binary chunk");
    const ByteSpan bytes = address ? uri(address) : *chunks_.binary;
    const std::size_t length = buffer["byteLength"].whole();
    if (bytes.size() < length) {
        const bool embedded = !address || address.string().starts_with("data:");
        buffer.refuse("{} is truncated: it has {} of its {} bytes", embedded ? "its data" : quote(address.string()),
                      bytes.size(), length);
    }
    return buffers_[index] = bytes.first(length);
}

ByteSpan GltfFile::buffer_range(const Json& range) {
    const ByteSpan bytes = buffer(range["buffer"]);
    const std::uint64_t offset = range["byteOffset"].whole(0), length = range["byteLength"].whole();
    if (offset + length > bytes.size()) {
        range.refuse("it ends at byte {}, past the {} of its buffer", offset + length, bytes.size());
    }
    return bytes.subspan(offset, length);
}

ByteSpan GltfFile::view(const Json& reference) {
    const std::uint32_t index = reference.index_in(root["bufferViews"]);
    if (const auto found = views_.find(index); found != views_.end()) return found->second;
    const Json view = root["bufferViews"].at(index);
    for (const std::string_view name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        if (const Json extension = view.extension(name)) return views_[index] = decompress_meshopt(extension);
    }
    return views_[index] = buffer_range(view);
}

ByteSpan GltfFile::decompress_meshopt(const Json& extension) {
    enum Mode { attributes, triangles, indices };
    enum Filter { none, octahedral, quaternion, exponential, colour };
    const std::size_t mode = extension["mode"].choice({"ATTRIBUTES", "TRIANGLES", "INDICES"});
    const std::size_t filter =
        extension["filter"].choice({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"}, "NONE");
    const std::size_t count = extension["count"].whole(), stride = extension["byteStride"].whole();
    // The library only asserts these.
    bool fits = mode == attributes ? stride > 0 && stride % 4 == 0 && stride <= 256
                                   : (stride == 2 || stride == 4) && filter == none;
    if (filter == octahedral || filter == colour) fits = fits && stride <= 8;
    if (filter == quaternion) fits = fits && stride == 8;
    if (!fits) extension.refuse("a byteStride of {} does not suit its mode and filter", stride);
    if (count == 0 || (mode == triangles && count % 3 != 0))
        extension.refuse("a count of {} does not suit its mode", count);

    const ByteSpan packed = buffer_range(extension);
    const std::span<std::uint8_t> bytes = allocate(extension, count, stride);
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeVertexBuffer;
    if (mode == triangles) decode = meshopt_decodeIndexBuffer;
    if (mode == indices) decode = meshopt_decodeIndexSequence;
    if (decode(bytes.data(), count, stride, packed.data(), packed.size()) != 0) extension.refuse("its data is broken");
    if (filter == octahedral) meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == quaternion) meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == exponential) meshopt_decodeFilterExp(bytes.data(), count, stride);
    if (filter == colour) meshopt_decodeFilterColor(bytes.data(), count, stride);
    return bytes;
}

}  // namespace tactus::importer
