// The cost of an empty frame, and how well a busy one spreads over the cores.
#include <thread>

#include "cases.hpp"
#include "common/dry_engine.hpp"

namespace tactus::bench {
namespace {

Contender frames_of(std::string name, Engine& engine, int frames) {
    return {std::move(name), [&engine, frames] {
                for (int i = 0; i < frames; ++i) engine.tick();
            }};
}

struct Unused {};

void empty_frames(Suite& suite) {
    constexpr int frames = 500, systems = 200;
    const auto bare = start_dry_engine(0), with_reads = start_dry_engine(0), with_exclusive = start_dry_engine(0);
    for (int i = 0; i < systems; ++i) {
        with_reads->world().resource<Schedule>().add(std::to_string(i), [](const Query<const Unused>&, const Time&) {});
        with_exclusive->world().resource<Schedule>().add(std::to_string(i), [](World&) {});
    }
    const std::vector<double> times =
        race(std::array{frames_of("bare", *bare, frames), frames_of("reading", *with_reads, frames),
                        frames_of("exclusive", *with_exclusive, frames)},
             41);
    suite.add({"empty frame with the default schedule", "us", times[0] / frames / 1000});
    suite.add({"empty system that declares its access", "ns", (times[1] - times[0]) / frames / systems});
    suite.add({"empty system that runs alone", "ns", (times[2] - times[0]) / frames / systems});
}

struct Stiffness {
    float value = 0.3F;
};

template <std::size_t number>
struct Spring {
    float position, speed;
    TACTUS_REFLECT(Spring, position, speed)
};

template <std::size_t number>
void add_springs(World& world) {
    for (int i = 0; i < 2000; ++i)
        world.spawn(Simulated{}, Stiffness{}, Spring<number>{static_cast<float>(i % 50) / 50, number});
    const auto swing = [](const Query<Spring<number>, const Stiffness>& springs) {
        springs.each([](Spring<number>& spring, const Stiffness& stiffness) {
            for (int step = 0; step < 64; ++step) {
                spring.speed -= stiffness.value * spring.position * 0.01F;
                spring.position += spring.speed * 0.01F;
            }
        });
    };
    world.resource<Schedule>().add(text("springs {}", number), swing).in(phases::tick);
}

void busy_frames(Suite& suite) {
    const unsigned cores = std::thread::hardware_concurrency();
    std::vector<unsigned> counts{1};
    while (counts.back() < cores) counts.push_back(std::min(counts.back() * 2, cores));

    constexpr int frames = 4;
    std::vector<std::unique_ptr<Engine>> engines;
    std::vector<Contender> contenders;
    for (const unsigned threads : counts) {
        Engine& engine = *engines.emplace_back(start_dry_engine(threads));
        [&]<std::size_t... number>(std::index_sequence<number...>) {
            (add_springs<number>(engine.world()), ...);
        }(std::make_index_sequence<32>{});
        contenders.push_back(frames_of(text("{} threads", threads), engine, frames));
        contenders.back().checksum = [&engine] { return static_cast<double>(engine.world().state_hash() % 9973); };
    }
    const std::vector<double> times = race(contenders, 25);
    for (std::size_t i = 1; i < counts.size(); ++i) {
        suite.add({text("compute 32 systems on {} threads", counts[i]), "ms", times[i] / frames / 1e6,
                   "Tactus on one thread", times[0] / frames / 1e6});
    }
}

}  // namespace

void measure_schedule(Suite& suite) {
    if (suite.wants("empty frame, empty system")) empty_frames(suite);
    if (suite.wants("compute 32 systems")) busy_frames(suite);
}

}  // namespace tactus::bench
