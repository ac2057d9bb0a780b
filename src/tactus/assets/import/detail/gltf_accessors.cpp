#include <array>
#include <cmath>
#include <cstring>

#include <tactus/assets/import/detail/gltf_file.hpp>

namespace tactus::importer {
namespace {

Component component_of(const Json& code) {
    const std::uint32_t value = code.whole();
    if (value < 5120 || value > 5126 || value == 5124) code.refuse("{} is not a component type", value);
    return static_cast<Component>(value);
}

std::size_t element_size(const Accessor& accessor) { return accessor.components * size_of(accessor.component); }

}  // namespace

Accessor GltfFile::accessor(const Json& reference, std::initializer_list<std::string_view> types) {
    const std::uint32_t index = reference.index_in(root["accessors"]);
    const Json accessor = root["accessors"].at(index);
    accessor["type"].choice(types);
    if (const auto found = accessors_.find(index); found != accessors_.end()) return found->second;
    return accessors_[index] = open_accessor(accessor);
}

std::vector<float> GltfFile::floats(const Json& reference, std::initializer_list<std::string_view> types) {
    const Accessor source = accessor(reference, types);
    spend(reference, source.count, source.components * sizeof(float));
    std::vector<float> values;
    values.reserve(std::size_t{source.count} * source.components);
    for (std::size_t element = 0; element < source.count; ++element) {
        for (std::size_t i = 0; i < source.components; ++i) {
            values.push_back(source.number(element, i));
            if (!std::isfinite(values.back())) reference.refuse("element {} is not a finite number", element);
        }
    }
    return values;
}

Accessor GltfFile::open_accessor(const Json& accessor) {
    // Nothing in a model may refer to the other two types, MAT2 and MAT3, whose columns can be padded.
    constexpr std::array<std::uint32_t, 5> components{1, 2, 3, 4, 16};
    static constexpr std::array<std::uint8_t, sizeof(Mat4)> zeros{};
    Accessor opened{.data = zeros.data(),
                    .count = accessor["count"].whole(),
                    .components = components[accessor["type"].choice({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"})],
                    .component = component_of(accessor["componentType"]),
                    .normalized = accessor["normalized"].flag()};
    if (accessor["bufferView"]) locate(opened, accessor);
    if (const Json sparse = accessor["sparse"]) apply_sparse(opened, sparse);
    return opened;
}

void GltfFile::locate(Accessor& accessor, const Json& holder) {
    const ByteSpan bytes = view(holder["bufferView"]);
    const Json stride = holder["bufferView"].follow(root["bufferViews"])["byteStride"];
    const std::uint64_t size = element_size(accessor), offset = holder["byteOffset"].whole(0);
    accessor.stride = stride.whole(0) == 0 ? size : stride.whole();
    if (accessor.stride < size || accessor.stride > 256) {
        stride.refuse("{} does not suit elements of {} bytes", accessor.stride, size);
    }
    const std::uint64_t end =
        offset + (accessor.count == 0 ? 0 : (accessor.count - std::uint64_t{1}) * accessor.stride + size);
    if (end > bytes.size()) holder.refuse("it ends at byte {}, past the {} of its buffer view", end, bytes.size());
    accessor.data = bytes.data() + offset;
}

void GltfFile::apply_sparse(Accessor& accessor, const Json& sparse) {
    Accessor places{.count = sparse["count"].whole(), .component = component_of(sparse["indices"]["componentType"])};
    if (!places.is_unsigned()) sparse["indices"].refuse("they must be unsigned integers");
    if (places.count > accessor.count) sparse["count"].refuse("it is more than the accessor's {}", accessor.count);
    Accessor values = accessor;
    values.count = places.count;
    locate(places, sparse["indices"]);
    locate(values, sparse["values"]);

    const std::size_t size = element_size(accessor);
    std::uint8_t* dense = allocate(sparse, accessor.count, size).data();
    for (std::size_t i = 0; accessor.stride > 0 && i < accessor.count; ++i) {
        std::memcpy(dense + i * size, accessor.data + i * accessor.stride, size);
    }
    for (std::size_t i = 0; i < places.count; ++i) {
        const std::size_t place = places.whole(i);
        if (place >= accessor.count) {
            sparse["indices"].refuse("{} is out of range, since the accessor has {} elements", place, accessor.count);
        }
        std::memcpy(dense + place * size, values.data + i * values.stride, size);
    }
    accessor.data = dense;
    accessor.stride = size;
}

}  // namespace tactus::importer
