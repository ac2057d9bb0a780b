#pragma once

namespace tactus::os {

/// Keeps the system's sound library off standard error. Without a sound card, ALSA prints a page of complaints.
void quieten_sound_library();

}  // namespace tactus::os
