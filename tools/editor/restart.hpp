#pragma once

#include <tactus/app/watch.hpp>

#include "workspace.hpp"

namespace tactus::editor {

/// Under `./dev run --watch`: has the editor's state go to the next build, and goes on from the last build's, with its
/// unsaved work and its game in play. It returns whether there was a last build.
bool take_over(Watch& watch, Workspace& workspace);

}  // namespace tactus::editor
