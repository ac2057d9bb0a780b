#include <tactus/frame/telemetry.hpp>

#include "support/misuse.hpp"
#include "support/scheduled_world.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

template <class Context>
concept Writable = requires(Context& context) { context.template output<int>(); };
template <class Context>
concept Publishing = requires(Context& context, int view) { context.bus.publish(view); };

static_assert(Writable<LaneContext> && !Writable<const LaneContext>, "execute may write, and prepare may not");
static_assert(!Publishing<LaneContext>, "a lane cannot publish");

template <class Service>
concept LanesMayChange = requires(const Services& services) {
    { services.get<Service>() } -> std::same_as<Service&>;
    { services.find<Service>() } -> std::same_as<Service*>;
};
template <class Holder>
concept Pinning = requires(Holder& services) { services.template get<Quality>().pin("painter", 0); };

static_assert(Pinning<Services> && !Pinning<const Services>, "a lane cannot choose levels");
static_assert(LanesMayChange<Workers> && LanesMayChange<Telemetry> && !LanesMayChange<Clock>);

struct Sheep {};

struct FlockView {
    std::size_t sheep = 0;
};

class FlockFlow final : public Flow<FlockView> {
    const FlockView& project(const World& world) override { return view_ = {world.count<Sheep>()}; }
    FlockView view_;
};

/// What the lanes did, and what they are to get wrong.
struct Script {
    static constexpr bool open_to_lanes = true;

    std::string steps, fault;
    bool throws = false;
};

struct Drawings : std::vector<std::string> {
    void truncate(std::size_t count) { resize(count); }
};

class DrawingLane final : public Lane {
public:
    explicit DrawingLane(std::string name) : name_(std::move(name)) {}

private:
    LaneResult step(const std::string& what) {
        script_->steps += name_ + what + ' ';
        if (script_->fault != name_ + what) return {};
        if (script_->throws) throw std::runtime_error("out of ink");
        return fail("out of ink");
    }
    LaneResult initialize(const Services& services) override {
        script_ = &services.get<Script>();
        return step(".initialize");
    }
    LaneResult prepare(const LaneContext&) override { return step(".prepare"); }
    LaneResult execute(LaneContext& context) override {
        context.output<Drawings>().push_back(name_ + std::to_string(context.bus.get<FlockView>().sheep));
        return step(".execute");
    }
    void cleanup() override { script_->steps += name_ + ".cleanup "; }

    std::string name_;
    Script* script_ = nullptr;
};

class Painter final : public Agent {
    Offer offer() override {
        return {.name = "painter",
                .levels = {{&sketch_, {.name = "sketch"}}, {&oil_, {.name = "oil", .quality = 1}}},
                .shares = {type_index<Drawings>()}};
    }
    DrawingLane sketch_{"sketch"}, oil_{"oil"};
};

/// Sees what the painter shares.
class Critic final : public Agent, Lane {
    Offer offer() override { return {.name = "critic", .levels = {{this, {.name = "only"}}}, .after = {"painter"}}; }
    LaneResult execute(LaneContext& context) override {
        const auto* drawings = context.bus.find<Drawings>();
        context.output<std::string>() = drawings ? "saw " + drawings->back() : "saw nothing";
        return {};
    }
};

class AgentTest : public testing::Test, public ScheduledWorld {
public:
    AgentTest() {
        quality.set_preset(Quality::Preset::max);
        schedule.add_agent<Critic>();
        schedule.add_agent<Painter>();
        schedule.add_flow<FlockFlow>("flock");
        schedule.add_drain<Drawings>("hang", [this](World&, Drawings& drawn) { gallery.append_range(drawn); });
        schedule.add_drain<std::string>("print", [this](World&, std::string& words) { review = words; });
        world.spawn(Sheep{});
    }

    Script& script = services.provide<Script>();
    std::vector<std::string> gallery;
    std::string review;
};

TEST_F(AgentTest, DataFlowsFromTheWorldThroughALaneToTheDrainAndLastsOneFrame) {
    frame();
    EXPECT_EQ(script.steps, "sketch.initialize oil.initialize oil.prepare oil.execute oil.cleanup ");
    world.spawn(Sheep{});
    quality.pin("painter", 0);
    frame();
    EXPECT_THAT(gallery, ElementsAre("oil1", "sketch2"));
    EXPECT_EQ(review, "saw sketch2");
    EXPECT_EQ(schedule.bus().find<FlockView>(), nullptr);
}

class LaneFault : public AgentTest, public testing::WithParamInterface<std::tuple<std::string, bool>> {};

TEST_P(LaneFault, FallsBackToACheaperLaneInTheSameFrame) {
    std::tie(script.fault, script.throws) = GetParam();
    for (int i = 0; i < 3; ++i) frame();
    EXPECT_THAT(gallery, ElementsAre("sketch1", "sketch1", "sketch1"));
    EXPECT_EQ(quality.samples()[1].level, 0);
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr("painter"), HasSubstr("'oil'"), HasSubstr("out of ink"))));
}

INSTANTIATE_TEST_SUITE_P(EachStep, LaneFault,
                         testing::Combine(testing::Values("oil.initialize", "oil.prepare", "oil.execute"),
                                          testing::Bool()));

TEST_F(AgentTest, ALaneThatFailedIsTriedAgainLater) {
    script.fault = "oil.execute";
    for (int i = 0; i < 20; ++i) frame();
    script.fault.clear();
    for (int i = 0; i < 20; ++i) frame();
    EXPECT_EQ(gallery.back(), "oil1");
}

TEST_F(AgentTest, TheFrameGoesOnWhenNoLaneWorks) {
    quality.pin("painter", 0);
    script.fault = "sketch.execute";
    frame();
    EXPECT_EQ(schedule.completion("painter"), Completion::failed);
    EXPECT_TRUE(gallery.empty());
    EXPECT_EQ(review, "saw nothing");
}

struct Signature {
    std::string name;
};

/// Writes its name to an output, and then fails if the Script says so.
template <char letter, class Output>
class Signer final : public Agent, Lane {
    Offer offer() override { return {.name = {letter}, .levels = {{this, {.name = "only"}}}}; }
    LaneResult initialize(const Services& services) override {
        script_ = &services.get<Script>();
        return {};
    }
    LaneResult execute(LaneContext& context) override {
        if constexpr (Appendable<Output>) {
            context.output<Output>().push_back(letter);
        } else {
            context.output<Output>().name = letter;
        }
        if (script_->fault.contains(letter)) return fail("out of ink");
        return {};
    }

    const Script* script_ = nullptr;
};

TEST(OutputOfSeveralAgents, HasWhatEachAddedUnlessItFailed) {
    using Letters = std::vector<char>;
    ScheduledWorld game;
    game.services.provide<Script>().fault = "b";
    game.schedule.add_agent<Signer<'a', Letters>>();
    game.schedule.add_agent<Signer<'b', Letters>>();
    game.schedule.add_agent<Signer<'c', Letters>>();
    Letters drained;
    game.schedule.add_drain<Letters>("read", [&](World&, Letters& letters) { drained = letters; });
    game.frame();
    EXPECT_THAT(drained, ElementsAre('a', 'c'));
}

TEST(OutputOfSeveralAgents, IsNeverOverwrittenAndTheLogNamesIt) {
    ScheduledWorld game;
    Script& script = game.services.provide<Script>();
    game.schedule.add_agent<Signer<'a', Signature>>();
    game.schedule.add_agent<Signer<'b', Signature>>();
    std::string drained;
    game.schedule.add_drain<Signature>("read", [&](World&, Signature& signature) { drained += signature.name; });
    game.frame();
    EXPECT_THAT(game.log, ElementsAre(AllOf(HasSubstr("b: level"), HasSubstr("Signature is already written"))));
    script.fault = "a";
    game.frame();
    EXPECT_EQ(drained, "ab") << "a lane that failed has no claim on it";
}

/// An agent of the tick, whose lane goes wrong in the step that the Script names.
template <int levels>
class Stepper final : public Agent, Lane {
    Offer offer() override {
        Offer made{.name = "stepper", .phase = phases::tick};
        for (int level = 0; level < levels; ++level)
            made.levels.push_back({this, {.name = std::to_string(level), .quality = static_cast<float>(level)}});
        return made;
    }
    LaneResult step(std::string_view what) const {
        if (script_->fault != what) return {};
        if (script_->throws) throw std::runtime_error("out of ink");
        misuse("a broken rule");
    }
    LaneResult initialize(const Services& services) override {
        script_ = &services.get<Script>();
        return step("initialize");
    }
    LaneResult prepare(const LaneContext&) override { return step("prepare"); }
    LaneResult execute(LaneContext&) override { return step("execute"); }
    void cleanup() override { std::ignore = step("cleanup"); }

    Script* script_ = nullptr;
};

TEST(AgentOfTheTick, StopsTheGameWithMisuseAsASystemDoes) {
    for (const std::string step : {"initialize", "prepare", "execute", "cleanup"}) {
        ScheduledWorld game;
        game.services.provide<Script>().fault = step;
        game.schedule.add_agent<Stepper<2>>();
        EXPECT_THAT(refusal([&] { game.frame(); }), HasSubstr("a broken rule")) << step;
        EXPECT_EQ(game.schedule.failed_entry(), step == "initialize" ? "" : "stepper");
    }
}

TEST(AgentOfTheTick, StopsTheGameWithAnyExceptionOnlyIfItHasNoOtherLevel) {
    ScheduledWorld exact, cosmetic;
    exact.services.provide<Script>() = cosmetic.services.provide<Script>() = {.fault = "execute", .throws = true};
    exact.schedule.add_agent<Stepper<1>>();
    cosmetic.schedule.add_agent<Stepper<2>>();
    EXPECT_THROW(exact.frame(), std::runtime_error);
    EXPECT_NO_THROW(cosmetic.frame());
}

TEST(AdaptiveSystem, GetsEachEventOnceWhateverItsLevel) {
    ScheduledWorld game;
    std::vector<int> heard;
    const auto listen = [&](EventReader<int> events) { events.each([&](int event) { heard.push_back(event); }); };
    game.schedule.add_adaptive("ears", {{"dull", 0, listen}, {"keen", 1, listen}});
    for (int i = 0; i < 5; ++i) {
        game.quality.pin("ears", i / 2 % 2);
        game.world.send(i);
        game.frame();
    }
    EXPECT_THAT(heard, ElementsAre(0, 1, 2, 3, 4));
}

TEST(AdaptiveSystem, RunsTheChosenLevelAndStaysOutOfTheSimulation) {
    ScheduledWorld game;
    std::string record;
    Entry& crowd = game.schedule.add_adaptive(
        "crowd", {{"dots", 0, [&] { record += 'd'; }}, {"people", 1, [&] { record += 'p'; }}});
    game.quality.pin("crowd", 1);
    game.frame();
    game.quality.unpin("crowd");
    game.quality.set_preset(Quality::Preset::min);
    game.frame();
    EXPECT_EQ(record, "pd");
    EXPECT_THAT(refusal([&] { crowd.in(phases::tick); }), HasSubstr("'crowd' adapts"));
    game.schedule.remove("crowd");
    game.schedule.add_adaptive("crowd", {{"dots", 0, [&] { record += 'D'; }}, {"people", 1, [&] { record += 'P'; }}});
    game.frame();
    EXPECT_EQ(record, "pdD");
    EXPECT_THAT(refusal([&] { game.quality.pin("crowd", 2); }), HasSubstr("levels 0 to 1"));
    EXPECT_THAT(refusal([&] { game.quality.pin("crow", 0); }), AllOf(HasSubstr("'crow'"), HasSubstr("'crowd'")));
}

}  // namespace
}  // namespace tactus::tests
