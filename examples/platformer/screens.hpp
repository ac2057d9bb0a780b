#pragma once

#include "components.hpp"

namespace platformer {

/// The resource that holds the menus' state. Which page shows follows from it and from the Quest.
struct Screens {
    enum class Page { none, title, hud, paused, settings, ending };

    bool paused = false, in_settings = false;
    Page page = Page::none;
    ui::Element root, touch_controls, stars, clock, hint;
    std::array<ui::Element, Quest::most_hearts> hearts;
};

}  // namespace platformer
