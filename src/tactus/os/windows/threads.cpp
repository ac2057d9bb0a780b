#include <windows.h>

#include <tactus/os/threads.hpp>

namespace tactus::os {

void never_preempt_on_waking() { SetThreadPriorityBoost(GetCurrentThread(), /*bDisablePriorityBoost=*/TRUE); }

void lower_thread_priority() { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL); }

}  // namespace tactus::os
