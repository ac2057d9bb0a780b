#include <sched.h>
#include <sys/resource.h>

#include <tactus/os/threads.hpp>

namespace tactus::os {

void never_preempt_on_waking() {
#ifdef __linux__
    const sched_param parameters{};
    sched_setscheduler(0, SCHED_BATCH, &parameters);
#endif
}

void lower_thread_priority() {
#ifdef __linux__
    constexpr int niceness = 10;
    setpriority(PRIO_PROCESS, 0, niceness);  // Only on Linux is that this thread's alone.
#endif
}

}  // namespace tactus::os
