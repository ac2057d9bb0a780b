// How steadily, and how cheaply, an idle game keeps 60 Hz on the real clock.
#include <algorithm>
#include <ctime>

#include "cases.hpp"
#include "common/dry_engine.hpp"

namespace tactus::bench {

void measure_pacing(Suite& suite) {
    if (!suite.wants("pace an idle loop")) return;
    constexpr int frames = 600;
    const auto engine = start_dry_engine(0, 0);
    const Clock& clock = engine->world().resource<Clock>();
    const Time& time = engine->world().resource<Time>();
    for (int i = 0; i < 10; ++i) engine->wait(), engine->tick();

    std::vector<double> lateness_ms;
    const Duration start = clock.now();
    const std::clock_t processor_start = std::clock();
    for (int i = 0; i < frames; ++i) {
        const Duration deadline = time.frame_start + from_seconds(1 / 60.0);
        engine->wait();
        lateness_ms.push_back(std::abs(to_milliseconds(clock.now() - deadline)));
        engine->tick();
    }
    const double busy_seconds = static_cast<double>(std::clock() - processor_start) / CLOCKS_PER_SEC;
    std::ranges::sort(lateness_ms);
    suite.add({"pace an idle loop: from the deadline, 99th percentile", "ms", lateness_ms[frames * 99 / 100 - 1]});
    suite.add({"pace an idle loop: processor time of all threads", "% of a core",
               100 * busy_seconds / to_seconds(clock.now() - start)});
}

}  // namespace tactus::bench
