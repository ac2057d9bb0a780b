#include <algorithm>
#include <numeric>
#include <random>

#include <gmock/gmock.h>

#include <tactus/gpu/frame_graph.hpp>

namespace tactus::gpu {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr TextureDescription small{{4, 4}};

std::vector<std::string> compiled_names(FrameGraph& graph) {
    EXPECT_TRUE(graph.compile());
    std::vector<std::string> names;
    for (const Pass* pass : graph.order()) names.emplace_back(pass->name);
    return names;
}

TEST(FrameGraph, RunsWritersThenModifiersThenReadersWhateverTheOrderOfDeclaration) {
    FrameGraph graph;
    const Target scene = graph.texture("scene", small);
    graph.render("hud").colour(Target::screen);
    graph.render("post").reads(scene).colour(Target::screen, WGPUColor{});
    graph.render("glass").colour(scene);
    graph.render("lines").colour(scene);
    graph.render("opaque").colour(scene, WGPUColor{});
    EXPECT_THAT(compiled_names(graph), ElementsAre("opaque", "glass", "lines", "post", "hud"));
}

TEST(FrameGraph, RefusesToImportATextureThatDoesNotExist) {
    EXPECT_THROW(FrameGraph().import_texture("nothing", Texture{}), Misuse);
}

TEST(FrameGraph, DropsWhatNothingWantsAndKeepsWhatItIsTold) {
    FrameGraph graph;
    const Buffer list, state;
    const Target atlas = graph.texture("atlas", small);
    graph.compute("cull").writes(list);
    graph.render("shadows").reads(list).depth(atlas, 0);
    graph.compute("simulate").modifies(state).keep();
    graph.render("unlit").colour(Target::screen);
    EXPECT_THAT(compiled_names(graph), ElementsAre("simulate", "unlit"));
    EXPECT_TRUE(graph.allocations().empty());
}

TEST(FrameGraph, InfersLoadsAndStoresAndPrintsThem) {
    FrameGraph graph;
    const Target depth = graph.texture("depth", small);
    graph.render("first").colour(Target::screen).depth(depth, 0);
    graph.render("second").colour(Target::screen).depth(depth);
    graph.compute("idle");
    ASSERT_TRUE(graph.compile());
    EXPECT_EQ(graph.describe(),
              "render first | writes screen (clear, store) | writes depth #0 (clear, store)\n"
              "render second | writes screen (load, store) | writes depth #0 (load, discard)\n"
              "dropped idle\n");
}

TEST(FrameGraph, AChainOfEffectsNeedsTwoTextures) {
    FrameGraph graph;
    Target previous = Target::none;
    for (int step = 0; step < 6; ++step) {
        const Target next = graph.texture("step", small);
        graph.render("effect").reads(previous).colour(next, WGPUColor{});
        previous = next;
    }
    graph.render("show").reads(previous).colour(Target::screen);
    ASSERT_TRUE(graph.compile());
    EXPECT_EQ(graph.allocations().size(), 2);
}

TEST(FrameGraph, NamesThePassesOfACycle) {
    FrameGraph graph;
    const Target a = graph.texture("a", small), b = graph.texture("b", small);
    graph.render("hen").reads(a).colour(b).keep();
    graph.render("egg").reads(b).colour(a);
    EXPECT_THAT(graph.compile().error().message, HasSubstr("'hen' needs 'egg' needs 'hen'"));
}

TEST(FrameGraph, RefusesAReadOfWhatWasTakenBack) {
    FrameGraph graph;
    const Target atlas = graph.texture("atlas", small);
    graph.render("lit").reads(atlas).colour(Target::screen);
    graph.render("shadows").depth(atlas, 0);
    graph.truncate(1);
    EXPECT_EQ(graph.compile().error().message, "the pass 'lit' reads 'atlas', which no pass writes");
}

TEST(FrameGraph, InRandomGraphsEveryReadFindsWhatWasWritten) {
    std::mt19937 random(7);
    for (int round = 0; round < 200; ++round) {
        FrameGraph graph;
        std::vector<Target> targets(12);
        for (Target& target : targets) target = graph.texture("t", {{4, 1 + static_cast<std::uint32_t>(random() % 2)}});
        std::vector<std::size_t> declared(targets.size());
        std::iota(declared.begin(), declared.end(), 0);
        std::ranges::shuffle(declared, random);
        for (const std::size_t index : declared) {
            auto pass = graph.compute("p").writes(targets[index]);
            for (int read = 0; read < 2 && index > 0; ++read) pass.reads(targets[random() % index]);
            if (index > 9) pass.keep();
        }
        ASSERT_TRUE(graph.compile());
        std::vector<Target> held(graph.allocations().size(), Target::none);
        for (const Pass* pass : graph.order()) {
            for (const auto& [resource, access] : pass->uses()) {
                Target& contents = held[graph.allocation_of(resource.target)];
                if (access == Access::write) contents = resource.target;
                ASSERT_EQ(contents, resource.target) << graph.describe();
            }
        }
    }
}

}  // namespace
}  // namespace tactus::gpu
