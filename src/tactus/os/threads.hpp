#pragma once

/// Each of these changes the calling thread, for good.
namespace tactus::os {

/// Otherwise a thread that wakes may take the core of the one that woke it, which is the frame's.
void never_preempt_on_waking();

/// Not to the lowest there is: a thread that is starved while it holds a lock stops those that need the lock.
void lower_thread_priority();

}  // namespace tactus::os
