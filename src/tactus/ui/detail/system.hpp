#pragma once

#include <tactus/frame/quality.hpp>
#include <tactus/frame/telemetry.hpp>
#include <tactus/input/input.hpp>
#include <tactus/ui/detail/atlas.hpp>
#include <tactus/ui/detail/interaction.hpp>
#include <tactus/ui/detail/overlay.hpp>
#include <tactus/ui/detail/pen.hpp>
#include <tactus/ui/detail/thumbs.hpp>
#include <tactus/ui/detail/tree.hpp>
#include <tactus/ui/detail/ui_view.hpp>
#include <tactus/ui/ui.hpp>

namespace tactus::ui::detail {

/// The resource that holds all that the UI derives from its components.
struct System {
    System(World& all, UiPlugin::Host window);
    System(const System&) = delete;

    // The schedule's entries, in sync.cpp and drawing.cpp.
    void sync();
    void layout();
    void paint();
    void drain(const UiOutput& output);

    /// Reads one item's components, and marks what has to follow.
    void refresh(Item& item);
    float pixels_per_unit() const;
    const Theme& theme_of(const Item& item) const {
        const std::unique_ptr<Theme>& own = item.root().own_theme;
        return own ? *own : shared_theme_;
    }
    /// Forgets all that was derived, as after a snapshot is restored. What the player holds stays held.
    void start_again();

    World& world;
    UiPlugin::Host host;
    Assets& assets;
    Input& input;
    Quality& quality;
    const Clock& clock;
    const Telemetry& telemetry;
    Ui& settings;
    Vec2 screen{0};
    Rect safe_area;

    Tree tree;
    Fonts fonts;
    Atlas atlas;
    /// The nodes that have each of these.
    std::vector<Entity> menus, drawings, images, input_followers;
    Thumbs thumbs{world, input, tree};
    Interaction interaction{*this};
    Overlay overlay;

    /// The open drop-down's list.
    Layer popup;
    UiView view;
    Ui::Stats stats;

private:
    void despawn_orphans();
    void follow_settings();
    void follow_screen();
    /// Takes a root's scale and its own Theme. Returns whether all that is in it must follow.
    bool restyle_root(Item& root, float unit);
    ImageSource source_of(std::string_view path);
    void read_content(Item& item, Box& box);
    void set_text(TextBlock& block, std::string_view text, Item& item, const TextStyle* style = nullptr);
    /// Whether a root's contents are brought up to date in this frame. That of one in the world may have to wait.
    bool due(const Item& root) const;
    /// Runs work for a root, and charges it to the UI's agent if the level decides how often it is done.
    void charged(const Item& root, FunctionRef<void()> work);
    void paint_layers();
    void make_room_in_atlas();

    /// The resource, as it was at the last sync.
    Theme shared_theme_;
    std::vector<Watcher> watchers_;
    Bindings shown_bindings_;
    InputDevice shown_device_ = InputDevice::keyboard;
    /// Pixels to a unit, and to one of a root with `true_size`.
    float unit_ = 0, true_unit_ = 0;
    float least_text_size_ = 0;
    std::string filled_prompt_;
    std::uint64_t layer_revision_ = 0;
    /// As the lane last asked for, and as it holds in this frame.
    std::uint32_t wanted_interval_ = 1, refresh_interval_ = 1;
    Duration world_time_{};
    bool logged_full_atlas_ = false;
    /// Of the assets and the cameras' textures, when the images last looked.
    std::pair<std::uint64_t, std::size_t> image_versions_;
};

/// Draws a root, copying what has not changed from its earlier quads, and returns how many nodes were drawn anew.
std::uint32_t draw_root(const System& system, Item& root, const Pen& pen);
/// Draws the list of an open drop-down.
void draw_popup(const System& system, const Item& item, const Pen& pen);

/// With a letter key named as on the player's keyboard.
std::string label_of(const System& system, Control control);

/// Writes `text` to `filled`, with a control in place of each `{action}`, as for a Prompt.
void fill_prompt(const System& system, std::string_view text, std::optional<int> player, std::string& filled);

}  // namespace tactus::ui::detail
