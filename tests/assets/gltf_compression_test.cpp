#include <gmock/gmock.h>

#include "asset_folder.hpp"
#include "encoders.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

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
    AssetFolder folder;
    const ModelData model = folder.import(meshopt_file(R"("count":3,"byteStride":12,"filter":"EXPONENTIAL")")).value();
    EXPECT_EQ(model.bounds.max, Vec3(2, 3, 0));
    EXPECT_EQ(model.primitives[0].vertices[0].normal, Vec3(0, 0, -1));
    EXPECT_THAT(folder.refusal(meshopt_file(R"("count":3,"byteStride":12,"filter":"QUATERNION")")),
                HasSubstr("does not suit"));
    EXPECT_THAT(folder.refusal(meshopt_file(R"("count":3,"byteStride":0)")), HasSubstr("does not suit"));
    EXPECT_THAT(folder.refusal(meshopt_file(R"("count":3000,"byteStride":12)")), HasSubstr("broken"));
    EXPECT_THAT(folder.refusal(meshopt_file(R"("count":4000000000,"byteStride":256)")), HasSubstr("limit"));
}

}  // namespace
}  // namespace tactus::tests
