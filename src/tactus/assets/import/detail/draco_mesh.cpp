#include <draco/compression/decode.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <tactus/assets/import/detail/draco_mesh.hpp>

namespace tactus::importer {
namespace {

/// The decoder allocates for the counts in the header before it finds out whether the data is there.
void spend_on_header(GltfFile& file, const Json& extension, draco::DecoderBuffer buffer) {
    char magic[5] = {};
    std::uint8_t major = 0, minor = 0, geometry = 0, method = 0, traversal = 0;
    std::uint16_t flags = 0;
    bool read = buffer.Decode(magic, 5) && buffer.Decode(&major) && buffer.Decode(&minor) && buffer.Decode(&geometry) &&
                buffer.Decode(&method) && buffer.Decode(&flags);
    if (!read || std::string_view(magic, 5) != "DRACO") extension.refuse("its data is not Draco");
    if (major != 2 || minor != 2 || geometry != draco::TRIANGULAR_MESH) {
        extension.refuse("it is not a triangle mesh in Draco's format 2.2 (it has version {}.{})", major, minor);
    }
    if (flags & METADATA_FLAG_MASK) {
        draco::GeometryMetadata metadata;
        read = draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
    }
    if (method == draco::MESH_EDGEBREAKER_ENCODING) read = read && buffer.Decode(&traversal);
    // The points and the faces, in an order that depends on the method.
    for (int i = 0; i < 2; ++i) {
        std::uint32_t count = 0;
        if (!read || !draco::DecodeVarint(&count, &buffer)) extension.refuse("its Draco header is broken");
        file.spend(extension, count, 64);
    }
}

}  // namespace

DracoMesh::DracoMesh(GltfFile& file, const Json& extension) : file_(file) {
    const ByteSpan bytes = file.view(extension["bufferView"]);
    file.spend(extension, bytes.size(), 1);
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    spend_on_header(file, extension, buffer);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) extension.refuse("its Draco data is broken: {}", decoded.status().error_msg_string());
    mesh_ = std::move(decoded).value();
}

std::vector<std::uint32_t> DracoMesh::indices() const {
    std::vector<std::uint32_t> indices;
    indices.reserve(std::size_t{mesh_->num_faces()} * 3);
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex point : mesh_->face(face)) indices.push_back(point.value());
    }
    return indices;
}

Accessor DracoMesh::attribute(const Json& id, const Accessor& declared) const {
    const draco::PointAttribute* values = mesh_->GetAttributeByUniqueId(id.whole());
    if (!values) id.refuse("the Draco data has no attribute {}", id.whole());
    Accessor accessor = declared;
    switch (values->data_type()) {
        case draco::DT_INT8: accessor.component = Component::int8; break;
        case draco::DT_UINT8: accessor.component = Component::uint8; break;
        case draco::DT_INT16: accessor.component = Component::int16; break;
        case draco::DT_UINT16: accessor.component = Component::uint16; break;
        case draco::DT_INT32: accessor.component = Component::int32; break;
        case draco::DT_UINT32: accessor.component = Component::uint32; break;
        case draco::DT_FLOAT32: accessor.component = Component::float32; break;
        default: id.refuse("the Draco attribute has a type that glTF lacks");
    }
    if (values->num_components() != declared.components) {
        id.refuse("the Draco attribute has {} components, and its accessor {}", values->num_components(),
                  declared.components);
    }
    accessor.count = mesh_->num_points();
    accessor.stride = accessor.components * size_of(accessor.component);
    std::uint8_t* bytes = file_.allocate(id, accessor.count, accessor.stride).data();
    const bool mapped = values->is_mapping_identity() || values->indices_map_size() >= accessor.count;
    for (draco::PointIndex point(0); point < accessor.count; ++point) {
        const std::uint64_t end =
            mapped ? values->mapped_index(point).value() * values->byte_stride() + accessor.stride : 0;
        if (!mapped || !values->buffer() || end > values->buffer()->data_size()) {
            id.refuse("the Draco attribute has no value for point {}", point.value());
        }
        std::memcpy(bytes + point.value() * accessor.stride, values->GetAddressOfMappedIndex(point), accessor.stride);
    }
    accessor.data = bytes;
    return accessor;
}

}  // namespace tactus::importer
