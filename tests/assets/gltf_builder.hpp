#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tactus/core/error.hpp>
#include <tactus/core/math.hpp>

namespace tactus::tests {

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline std::string glb_of(std::string head, std::string tail) {
    head.resize((head.size() + 3) / 4 * 4, ' ');
    tail.resize((tail.size() + 3) / 4 * 4);
    const auto word = [](std::size_t value) { return bytes_of(std::vector{static_cast<std::uint32_t>(value)}); };
    return "glTF" + word(2) + word(28 + head.size() + tail.size()) + word(head.size()) + "JSON" + head +
           word(tail.size()) + std::string("BIN\0", 4) + tail;
}

/// Collects views and accessors, numbered from 0 in the order of the calls, for a test that writes the rest as JSON.
struct GltfBuilder {
    std::string binary, views, accessors;
    int view_count = 0;

    /// `more` is further members, each after a comma.
    int view(std::string_view bytes, std::string_view more = "") {
        binary.resize((binary.size() + 3) / 4 * 4);
        raw_view(text(R"("buffer":0,"byteOffset":{},"byteLength":{}{})", binary.size(), bytes.size(), more));
        binary += bytes;
        return view_count - 1;
    }
    void raw_view(std::string_view members) { views += text("{}{{{}}}", view_count++ == 0 ? "" : ",", members); }
    GltfBuilder& raw_accessor(std::string_view members) {
        accessors += text("{}{{{}}}", accessors.empty() ? "" : ",", members);
        return *this;
    }

    template <class T = float>
    GltfBuilder& accessor(std::string_view type, const std::vector<T>& values, bool normalized = false) {
        const int code = std::is_floating_point_v<T> ? 5126
                         : sizeof(T) == 4            ? 5125
                                                     : 5118 + 2 * int{sizeof(T)} + std::is_unsigned_v<T>;
        const std::size_t components = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
        return raw_accessor(text(R"("bufferView":{},"type":"{}","componentType":{},"count":{},"normalized":{})",
                                 view(bytes_of(values)), type, code, values.size() / components, normalized));
    }
    /// Faces +Z, with its right angle at the origin.
    GltfBuilder& triangle(float size = 1) { return accessor("VEC3", {0, 0, 0, size, 0, 0, 0, size, 0}); }

    /// With the binary data at `uri`, or in a GLB's chunk if that is empty.
    std::string json(std::string_view members, std::string_view uri) const {
        return text(
            R"({{"asset":{{"version":"2.0"}},"buffers":[{{"byteLength":{}{}}}],"bufferViews":[{}],"accessors":[{}],{}}})",
            binary.size(), uri.empty() ? "" : text(R"(,"uri":"{}")", uri), views, accessors, members);
    }

    std::string glb(std::string_view members) const { return glb_of(json(members, ""), binary); }
};

/// One mesh of one primitive, with these members.
inline std::string mesh_json(std::string_view primitive = R"("attributes":{"POSITION":0})") {
    return text(R"("meshes":[{{"primitives":[{{{}}}]}}])", primitive);
}

/// The same, on one node.
inline std::string model_json(std::string_view primitive = R"("attributes":{"POSITION":0})") {
    return mesh_json(primitive) + R"(,"nodes":[{"mesh":0}])";
}

inline bool near(Vec3 a, Vec3 b, float tolerance = 1e-5F) { return glm::distance(a, b) <= tolerance; }

}  // namespace tactus::tests
