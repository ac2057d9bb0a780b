#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <tactus/assets/import/detail/gltf_file.hpp>

namespace draco {
class Mesh;
}

namespace tactus::importer {

/// The triangles of a primitive's KHR_draco_mesh_compression.
class DracoMesh {
public:
    DracoMesh(GltfFile& file, const Json& extension);

    std::vector<std::uint32_t> indices() const;
    /// The attribute with this id, which `declared` describes. It has the same number of elements for every id.
    Accessor attribute(const Json& id, const Accessor& declared) const;

private:
    GltfFile& file_;
    std::shared_ptr<draco::Mesh> mesh_;
};

}  // namespace tactus::importer
