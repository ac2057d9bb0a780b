#include <tactus/render/render_stats.hpp>
#include <tactus/ui/scene_widget.hpp>
#include <tactus/ui/ui.hpp>

#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

std::string legend_of(ViewAids::Inspection inspection, const RenderStats& stats) {
    switch (inspection) {
        case ViewAids::Inspection::cost:
            return text(
                "Lights and shadows at each pixel: blue 0, green 8, yellow 16, red 24.\n"
                "{} objects, {} triangles, {} more in shadow maps, {} skinned vertices",
                stats.objects_drawn, stats.triangles_drawn, stats.shadow_triangles_drawn, stats.vertices_skinned);
        case ViewAids::Inspection::shadows:
            return text(
                "The sun's cascades: green, cyan, blue, violet. Yellow lamps have shadows, red ones none.\n"
                "{} of {} lamps have shadow maps, and {} maps were drawn in this frame",
                stats.lights_with_shadows, stats.lights, stats.shadow_maps_drawn);
        case ViewAids::Inspection::probes:
            return text(
                "Indirect light on white. The dots are the probes, with a colour for each spacing.\n"
                "{} probes are being traced",
                stats.probes_traced);
        default: return {};
    }
}

void outline_widget(Workspace& space) {
    const Entity selected = space.document.selection.primary();
    if (!space.world.has<ui::SceneWidget>(selected)) return;
    const Rect box =
        space.world.resource<Ui>().rect(ui::element_of(space.world, selected)).moved(space.layout.viewport.min);
    if (!box.empty()) ImGui::GetWindowDrawList()->AddRect(box.min, box.max, colours::accent);
}

}  // namespace

void draw_captions(Workspace& space) {
    const Rect area = space.layout.viewport;
    outline_widget(space);
    const auto caption = [&](const char* name, float top, std::string_view words, ImU32 colour) {
        tray(name, {area.min.x + px(10), top}, [&] {
            ImGui::PushTextWrapPos(area.size().x - px(30));
            write(words, colour);
            ImGui::PopTextWrapPos();
        });
    };
    if (!space.build_message.empty()) caption("build", area.min.y + px(92), space.build_message, colours::red);
    if (const std::string legend = legend_of(space.aids.inspection, space.world.resource<RenderStats>());
        !legend.empty())
        caption("legend", area.max.y - px(96), legend, colours::ink);
    if (space.session.visits.empty()) return;
    tray("prefab", {area.min.x + px(10), area.max.y - px(44)}, [&] {
        if (coloured_button("Back", colours::accent, px(60, 28))) {
            space.later([&space]() -> Result<> {
                space.session.leave_prefab();
                return {};
            });
        }
        ImGui::SameLine();
        write(text("{}  >  {}  ", space.session.visits.back().outer().title(), space.document.title()), colours::blue);
    });
}

}  // namespace tactus::editor
