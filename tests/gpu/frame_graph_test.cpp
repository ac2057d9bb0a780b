#include <algorithm>
#include <numeric>
#include <random>

#include <gmock/gmock.h>

#include <tactus/gpu/frame_graph.hpp>

namespace tactus::gpu {
namespace {

using testing::ElementsAre;

constexpr TextureDescription small{{4, 4}};

std::vector<std::string> compiled_names(FrameGraph& graph) {
    EXPECT_TRUE(graph.compile());
    std::vector<std::string> names;
    for (const Pass* pass : graph.order()) names.emplace_back(pass->name);
    return names;
}

TEST(FrameGraph, APassThatDrawsOverATextureJoinsItsStageWheneverItIsAdded) {
    FrameGraph graph;
    const Target scene = graph.texture("scene", small, Place{1, Stage::transparent});
    graph.render("hud").colour(Target::screen);
    graph.render("post").at({1, Stage::resolve}).reads(scene).colour(Target::screen, WGPUColor{});
    graph.render("glass").colour(scene);
    graph.render("lines").colour(scene);
    graph.render("decals").at({1, Stage::after_opaque}).colour(scene);
    graph.render("opaque").at({1, Stage::opaque}).colour(scene, WGPUColor{});
    EXPECT_THAT(compiled_names(graph), ElementsAre("opaque", "decals", "glass", "lines", "post", "hud"));
}

TEST(FrameGraph, APassWithNoPlaceRunsBeforeThePassThatNeedsIt) {
    FrameGraph graph;
    const Buffer sparks;
    const Target scene = graph.texture("scene", small, Place{1, Stage::transparent});
    const Target copy = graph.texture("copy", small);
    graph.render("opaque").at({1, Stage::opaque}).colour(scene, WGPUColor{});
    graph.render("post").at({1, Stage::resolve}).reads(scene).colour(Target::screen, WGPUColor{});
    graph.compute("simulate").modifies(sparks);
    graph.compute("copy").reads(scene).writes(copy);
    graph.render("refract").reads(copy).reads(sparks).colour(scene);
    EXPECT_THAT(compiled_names(graph), ElementsAre("opaque", "simulate", "copy", "refract", "post"));
}

TEST(FrameGraph, WithNoPlacesTheScreenIsStartedThenDrawnOverAndThenRead) {
    FrameGraph graph;
    graph.render("frame it").reads(Target::screen).colour(Target::window, WGPUColor{});
    graph.render("hud").colour(Target::screen);
    graph.render("picture").colour(Target::screen, WGPUColor{});
    EXPECT_THAT(compiled_names(graph), ElementsAre("picture", "hud", "frame it"));
}

TEST(FrameGraph, EachReadSeesTheVersionBeforeItAndUnreadVersionsAreDropped) {
    FrameGraph graph;
    const Buffer list;
    const Target depth = graph.texture("depth", small);
    graph.compute("overwritten").writes(list);
    graph.compute("cull").writes(list);
    graph.render("early").reads(list).depth(depth, 0);
    graph.compute("cull again").reads(depth).writes(list);
    graph.render("late").reads(list).depth(depth).colour(Target::screen);
    graph.compute("too late").writes(list);
    EXPECT_THAT(compiled_names(graph), ElementsAre("cull", "early", "cull again", "late"));
}

TEST(FrameGraph, WritingOneMipLevelKeepsTheOthers) {
    FrameGraph graph;
    const Target chain = graph.texture("chain", {.size = {4, 4}, .mip_levels = 2});
    const Target fine = graph.part(chain, {0}), coarse = graph.part(chain, {1});
    graph.render("fine").colour(fine, WGPUColor{});
    graph.render("coarse").colour(coarse, WGPUColor{});
    graph.render("show").reads(chain).colour(Target::screen);
    EXPECT_THAT(compiled_names(graph), ElementsAre("fine", "coarse", "show"));
    EXPECT_EQ(graph.allocations().size(), 1);
    EXPECT_THROW(graph.part(chain, {2}), Misuse);
    EXPECT_THROW(graph.part(chain, {0, 1}), Misuse);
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
    EXPECT_THAT(compiled_names(graph), ElementsAre("unlit", "simulate"));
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

TEST(FrameGraph, RefusesAReadOfWhatWasTakenBack) {
    FrameGraph graph;
    const Target atlas = graph.texture("atlas", small);
    graph.render("shadows").depth(atlas, 0);
    graph.truncate(0);
    graph.render("lit").reads(atlas).colour(Target::screen);
    EXPECT_EQ(graph.compile().error().message, "the pass 'lit' reads 'atlas', which no pass before it writes");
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
            auto pass = graph.compute("p").at({static_cast<std::uint16_t>(index)}).writes(targets[index]);
            for (int read = 0; read < 2 && index > 0; ++read) pass.reads(targets[random() % index]);
            if (index > 9) pass.keep();
        }
        ASSERT_TRUE(graph.compile());
        std::vector<Target> held(graph.allocations().size(), Target::none);
        for (const Pass* pass : graph.order()) {
            for (const auto& [resource, access] : pass->uses()) {
                Target& contents = held[graph.backing_of(resource.target).allocation];
                if (access == Access::write) contents = resource.target;
                ASSERT_EQ(contents, resource.target) << graph.describe();
            }
        }
    }
}

TEST(FrameGraph, AnUndefinedAttachmentStartsAfreshAndLaterPassesLoadIt) {
    FrameGraph graph;
    const Target wide = graph.texture("wide", {{8, 8}});
    graph.render("replaced").colour(wide, WGPUColor{});
    graph.render("first").colour_undefined(wide);
    graph.render("second").colour(wide).keep();
    ASSERT_TRUE(graph.compile());
    EXPECT_EQ(graph.describe(),
              "render first | writes wide #0 (undefined, store)\n"
              "render second | writes wide #0 (load, discard)\n"
              "dropped replaced\n");
}

}  // namespace
}  // namespace tactus::gpu
