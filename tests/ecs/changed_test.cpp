// What a tick's Changed<T> sees of components that are not wholly reflected.
#include <cstring>
#include <map>
#include <optional>

#include <gmock/gmock.h>

#include "components.hpp"

namespace tactus::tests {
namespace {

struct Signpost {
    std::string words;
    int visits = 0;
    std::vector<std::pair<bool, double>> log;
    std::map<int, std::optional<float>> prices;
    TACTUS_REFLECT(Signpost, words)
};

struct Padded {
    bool on = false;
    double level = 0;
};

class Strongbox {
public:
    std::string label;
    TACTUS_REFLECT(Strongbox, label)
    void deposit() { ++coins_; }

private:
    int coins_ = 0;
};

struct Shelf {
    Label label;
};
struct Subclassed : Shelf {
    float extra = 0;
};
struct WithArray {
    bool on = false;
    float values[3]{};
};
struct WithUnion {
    bool on = false;
    union {
        float real = 0;
        int whole;
    };
};

/// One simulated entity, whose component has been seen once.
template <class T>
struct ChangeProbe {
    ChangeProbe() { EXPECT_EQ(seen(), 1); }

    T& value() { return world.get<T>(entity); }
    /// How many changes a tick sees after `first`.
    int seen(const std::function<void()>& first = [] {}) {
        int count = 0;
        world.run_tick([&] {
            first();
            changed.each([&](Entity) { ++count; });
        });
        return count;
    }

    World world;
    Entity entity = world.spawn(Simulated{}, T{});
    Query<Changed<T>> changed = world.query<Changed<T>>();
};

TEST(ChangedInATick, SeesUnreflectedFieldsExactlyWhenTheyDiffer) {
    ChangeProbe<Signpost> probe;
    EXPECT_EQ(probe.seen([&] { probe.value(); }), 0);
    EXPECT_EQ(probe.seen([&] { ++probe.value().visits; }), 1);
    EXPECT_EQ(probe.seen([&] { probe.value().log.emplace_back(true, 1); }), 1);
    EXPECT_EQ(probe.seen([&] { probe.value().log[0].second = 2; }), 1);
    EXPECT_EQ(probe.seen([&] { probe.value().log.reserve(100); }), 0);
    EXPECT_EQ(probe.seen([&] { probe.value().prices[1] = 2.0F; }), 1);
    EXPECT_EQ(probe.seen([&] { probe.value().prices[1].reset(); }), 1);
}

TEST(ChangedInATick, DoesNotSeePadding) {
    ChangeProbe<Padded> probe;
    const auto scribble = [&] { std::memset(reinterpret_cast<std::byte*>(&probe.value()) + 1, 0x5A, 3); };
    EXPECT_EQ(probe.seen(scribble), 0);
    EXPECT_EQ(probe.seen([&] { probe.value().level = 1; }), 1);
}

TEST(ChangedInATick, SeesATicksWritesToPrivateStateButNotAFramesCarelessRead) {
    ChangeProbe<Strongbox> probe;
    EXPECT_EQ(probe.seen([&] { probe.value().deposit(); }), 1);
    probe.value();
    EXPECT_EQ(probe.seen(), 0);
    probe.world.run_tick([&] { probe.value().deposit(); });
    EXPECT_EQ(probe.seen(), 1);
    EXPECT_EQ(probe.seen(), 0);
    probe.value().label = "full";
    EXPECT_EQ(probe.seen(), 1);
}

TEST(ChangedInATick, SeesWritesToStructsThatCannotBeTakenApart) {
    ChangeProbe<Subclassed> subclassed;
    EXPECT_EQ(subclassed.seen([&] { subclassed.value().extra = 1; }), 1);
    ChangeProbe<WithArray> with_array;
    EXPECT_EQ(with_array.seen([&] { with_array.value().values[2] = 1; }), 1);
    with_array.value();
    EXPECT_EQ(with_array.seen(), 0);
    ChangeProbe<WithUnion> with_union;
    EXPECT_EQ(with_union.seen([&] { with_union.value().real = 1; }), 1);
    ChangeProbe<Unique> unique;
    EXPECT_EQ(unique.seen([&] { unique.value().value = std::make_unique<int>(1); }), 1);
}

}  // namespace
}  // namespace tactus::tests
