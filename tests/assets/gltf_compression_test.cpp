#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include "asset_folder.hpp"
#include "gltf_builder.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

std::string draco_triangle(int method, bool with_metadata) {
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(1);
    const float corners[3][3] = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}};
    const std::uint8_t colour[3] = {255, 0, 51};
    soup.SetAttributeValuesForFace(soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                   draco::FaceIndex(0), corners[0], corners[1], corners[2]);
    soup.SetPerFaceAttributeValueForFace(soup.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8),
                                         draco::FaceIndex(0), colour);
    const std::unique_ptr<draco::Mesh> mesh = soup.Finalize();
    if (with_metadata) {
        mesh->AddMetadata(std::make_unique<draco::GeometryMetadata>());
        mesh->metadata()->AddEntryString("name", "triangle");
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &buffer).ok());
    return {buffer.data(), buffer.size()};
}

std::string draco_file(std::string_view stream) {
    GltfBuilder builder;
    builder.view(stream);
    builder.raw_accessor(R"("type":"VEC3","componentType":5126,"count":3)")
        .raw_accessor(R"("type":"VEC3","componentType":5121,"count":3,"normalized":true)");
    return builder.glb(model_json(R"("attributes":{"POSITION":0,"COLOR_0":1},"extensions":
        {"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0,"COLOR_0":1}}})"));
}

TEST(GltfCompression, DracoIsDecodedByEitherMethod) {
    AssetFolder folder;
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        for (const bool with_metadata : {false, true}) {
            const ModelData model = folder.import(draco_file(draco_triangle(method, with_metadata))).value();
            EXPECT_EQ(model.bounds.max, Vec3(2, 3, 0));
            EXPECT_EQ(model.primitives[0].vertices[0].normal, Vec3(0, 0, 1));
            EXPECT_EQ(model.primitives[0].vertices[0].colour, glm::u16vec4(65535, 0, 13107, 65535));
        }
    }
}

TEST(GltfCompression, DracoThatIsTruncatedOrClaimsHugeCountsIsRefused) {
    AssetFolder folder;
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        std::string stream = draco_triangle(method, false);
        for (std::size_t size = 0; size < stream.size(); ++size) {
            EXPECT_THAT(folder.refusal(draco_file(stream.substr(0, size))), HasSubstr("Draco")) << size;
        }
        EXPECT_THAT(folder.refusal(draco_file(stream.replace(12, 1, "\xFF\xFF\xFF\x7F"))),
                    HasSubstr("limit for a file of this size"));
    }
}

TEST(GltfCompression, MeshoptViewsAreDecodedAndCheckedWithoutTheirFallback) {
    std::vector<float> positions{0, 0, 0, 2, 0, 0, 0, 3, 0};
    const std::vector<unsigned> indices{0, 2, 1};
    meshopt_encodeFilterExp(positions.data(), 3, 12, 20, std::vector(positions).data(), meshopt_EncodeExpSeparate);
    Bytes vertex_stream(1000), index_stream(1000);
    vertex_stream.resize(meshopt_encodeVertexBuffer(vertex_stream.data(), 1000, positions.data(), 3, 12));
    index_stream.resize(meshopt_encodeIndexBuffer(index_stream.data(), 1000, indices.data(), 3));
    const auto file = [&](std::string_view vertex_members) {
        GltfBuilder builder{.binary = bytes_of(vertex_stream) + bytes_of(index_stream)};
        builder.raw_view(text(R"("buffer":1,"byteLength":36,"extensions":{{"EXT_meshopt_compression":
            {{"buffer":0,"byteLength":{},"mode":"ATTRIBUTES",{}}}}})",
                              vertex_stream.size(), vertex_members));
        builder.raw_view(text(R"("buffer":1,"byteLength":6,"extensions":{{"EXT_meshopt_compression":
            {{"buffer":0,"byteOffset":{},"byteLength":{},"mode":"TRIANGLES","count":3,"byteStride":2}}}})",
                              vertex_stream.size(), index_stream.size()));
        builder.raw_accessor(R"("bufferView":0,"type":"VEC3","componentType":5126,"count":3)")
            .raw_accessor(R"("bufferView":1,"type":"SCALAR","componentType":5123,"count":3)");
        return builder.glb(model_json(R"("attributes":{"POSITION":0},"indices":1)"));
    };
    AssetFolder folder;
    const ModelData model = folder.import(file(R"("count":3,"byteStride":12,"filter":"EXPONENTIAL")")).value();
    EXPECT_EQ(model.bounds.max, Vec3(2, 3, 0));
    EXPECT_EQ(model.primitives[0].vertices[0].normal, Vec3(0, 0, -1));
    EXPECT_THAT(folder.refusal(file(R"("count":3,"byteStride":12,"filter":"QUATERNION")")), HasSubstr("does not suit"));
    EXPECT_THAT(folder.refusal(file(R"("count":3,"byteStride":0)")), HasSubstr("does not suit"));
    EXPECT_THAT(folder.refusal(file(R"("count":3000,"byteStride":12)")), HasSubstr("broken"));
    EXPECT_THAT(folder.refusal(file(R"("count":4000000000,"byteStride":256)")), HasSubstr("limit"));
}

}  // namespace
}  // namespace tactus::tests
