#include <map>
#include <sstream>

#include <gmock/gmock.h>

#include "assets/asset_folder.hpp"
#include "assets/gltf_builder.hpp"
#include "run_tactus.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

TEST(Inspect, PrintsTheCountsAsJsonOrAsATable) {
    const AssetFolder folder;
    const GltfBuilder builder = GltfBuilder().triangle();
    folder.write("../data.bin", builder.binary);
    folder.write("two words.gltf", builder.json(mesh_json() + R"(,"nodes":[{"mesh":0},{"mesh":0},{}])", "../data.bin"));
    const Outcome json = run_tactus({"inspect", folder.root / "two words.gltf", "--json"});
    EXPECT_EQ(json.exit_code, 0);
    EXPECT_EQ(json.output, R"({"nodes": 3, "meshes": 1, "triangles": 2, "materials": 0, "animations": 0, "skins": 0})"
                           "\n");
    EXPECT_EQ(json.errors, "");
    EXPECT_THAT(run_tactus({"inspect", folder.root / "two words.gltf"}).output, testing::ContainsRegex("triangles +2"));
}

TEST(Inspect, NamesMaterialsAndListsNodesAndBonesUnderTheirParents) {
    const AssetFolder folder;
    const GltfBuilder builder = GltfBuilder().triangle();
    folder.write("data.bin", builder.binary);
    const std::string rest = R"(,"materials":[{"name":"Steel"}],"skins":[{"joints":[2,0]}],"nodes":[
        {"name":"Hand","children":[3]},{"name":"Lamp"},{"name":"Arm","children":[0,4]},{"name":"Sword","mesh":0},{}])";
    folder.write("knight.gltf", builder.json(mesh_json() + rest, "data.bin"));
    const std::string output = run_tactus({"inspect", folder.root / "knight.gltf"}).output;
    EXPECT_THAT(output, HasSubstr("materials   1\n            \"Steel\"\n"));
    EXPECT_THAT(output, testing::EndsWith(R"(node tree
  1 "Lamp"
  2 "Arm", bone
    0 "Hand", bone
      3 "Sword", mesh
    4 ""
)"));
}

TEST(Inspect, AModelThatCannotBeLoadedIsExplainedAndExitsWith1) {
    const AssetFolder folder;
    const Outcome outcome = run_tactus({"inspect", folder.root / "missing.glb", "--json"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_EQ(outcome.output, "");
    EXPECT_THAT(outcome.errors, HasSubstr("missing.glb: no such file"));
}

TEST(Inspect, WrongUsageExitsWith2AndHelpWith0) {
    using Arguments = std::vector<std::string>;
    for (const Arguments& arguments :
         {Arguments{}, {"polish"}, {"inspect"}, {"inspect", "a", "b"}, {"inspect", "a", "--jsno"}}) {
        const Outcome outcome = run_tactus(arguments);
        EXPECT_EQ(outcome.exit_code, 2);
        EXPECT_THAT(outcome.errors, HasSubstr("usage:"));
    }
    EXPECT_EQ(run_tactus({"--help"}).exit_code, 0);
    EXPECT_THAT(run_tactus({"inspect", "--help"}).output, HasSubstr("--json"));
}

TEST(Inspect, GivesTheManifestsCountsForThePublicModels) {
    const char* models = std::getenv("TACTUS_MODELS");
    if (!models) GTEST_SKIP() << "TACTUS_MODELS does not name a folder of models with a MANIFEST.tsv";
    std::ifstream manifest(std::filesystem::path(models) / "MANIFEST.tsv");
    std::string header, line;
    std::getline(manifest, header);
    int checked = 0;
    for (; std::getline(manifest, line); ++checked) {
        std::map<std::string, std::string> row;
        std::istringstream names(header), values(line);
        for (std::string name; std::getline(names, name, '\t');) std::getline(values, row[name], '\t');
        SCOPED_TRACE(row["path"]);
        const Outcome outcome = run_tactus({"inspect", std::filesystem::path(models) / row["path"], "--json"});
        if (row["extensionsRequired"].contains("KHR_materials_iridescence")) {
            EXPECT_EQ(outcome.exit_code, 1);
            EXPECT_THAT(outcome.errors, HasSubstr("KHR_materials_iridescence"));
            continue;
        }
        EXPECT_EQ(
            outcome.output,
            text(R"({{"nodes": {}, "meshes": {}, "triangles": {}, "materials": {}, "animations": {}, "skins": {}}})"
                 "\n",
                 row["nodes"], row["meshes"], row["triangles_default_scene"], row["materials"], row["animations"],
                 row["skins"]))
            << outcome.errors;
    }
    EXPECT_GT(checked, 0) << "no models are listed in " << models;
}

}  // namespace
}  // namespace tactus::tests
