#pragma once

namespace tactus::os {

/// Calls `function(context)`, and returns false if that aborts. Nothing on the stack in between is destroyed.
/// On Windows an abort cannot be caught, and ends the process. A browser build does not have this.
bool survive_abort(void (*function)(void*), void* context);

}  // namespace tactus::os
