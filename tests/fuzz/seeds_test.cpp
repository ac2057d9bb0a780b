#include <gmock/gmock.h>

#include "target.hpp"

namespace tactus::fuzz {
namespace {

/// Keeps a fuzzer's harness working between real runs, which `./dev fuzz` makes.
void try_seeds_and_mutations(const Target& target) {
    std::minstd_rand random(1);
    const auto scramble = [&](std::string& bytes) {
        if (!bytes.empty()) bytes[random() % bytes.size()] = static_cast<char>(random());
    };
    Dice dice{std::minstd_rand(2), scramble};
    int accepted = 0, refused = 0;
    for (const std::string& seed : target.seeds()) {
        EXPECT_EQ(target.read(seed).error_or(Error{}).message, "");
        for (int round = 0; round < 40; ++round) {
            std::string file = seed;
            target.mutate(file, dice);
            if (file != seed) ++(target.read(file) ? accepted : refused);
        }
    }
    EXPECT_GT(accepted, 5) << "the mutator no longer gets past the format's checks";
    EXPECT_GT(refused, 5);
}

TEST(Fuzzers, GltfSeedsLoadAndTheirMutationsLoadOrAreRefused) { try_seeds_and_mutations(gltf()); }
TEST(Fuzzers, ImageSeedsLoadAndTheirMutationsLoadOrAreRefused) { try_seeds_and_mutations(image()); }
TEST(Fuzzers, SoundSeedsLoadAndTheirMutationsLoadOrAreRefused) { try_seeds_and_mutations(sound()); }
TEST(Fuzzers, NetworkSeedsLoadAndTheirMutationsLoadOrAreRefused) { try_seeds_and_mutations(network()); }
TEST(Fuzzers, PackSeedsLoadAndTheirMutationsLoadOrAreRefused) { try_seeds_and_mutations(pack()); }
TEST(Fuzzers, ProfileSeedsLoadAndTheirMutationsLoadOrAreRefused) { try_seeds_and_mutations(profile()); }
TEST(Fuzzers, ReplaySeedsLoadAndTheirMutationsLoadOrAreRefused) { try_seeds_and_mutations(replay()); }
TEST(Fuzzers, SceneSeedsLoadAndTheirMutationsLoadOrAreRefused) { try_seeds_and_mutations(scene()); }
TEST(Fuzzers, StateSeedsLoadAndTheirMutationsLoadOrAreRefused) { try_seeds_and_mutations(state()); }
TEST(Fuzzers, TileSeedsLoadAndTheirMutationsLoadOrAreRefused) { try_seeds_and_mutations(tiles()); }

}  // namespace
}  // namespace tactus::fuzz
