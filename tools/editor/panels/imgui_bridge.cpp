#include "imgui_bridge.hpp"

#include <algorithm>
#include <map>

#include <tactus/ui/triangle_pass.hpp>

#include "theme.hpp"

namespace tactus::editor {
namespace {

ImGuiKey to_imgui(Key key) {
    struct Run {
        Key first, last;
        ImGuiKey start;
    };
    static constexpr Run runs[] = {
        {Key::a, Key::z, ImGuiKey_A},
        {Key::digit_1, Key::digit_9, ImGuiKey_1},
        {Key::f1, Key::f12, ImGuiKey_F1},
        {Key::left_control, Key::right_super, ImGuiKey_LeftCtrl},
    };
    static constexpr std::pair<Key, ImGuiKey> singles[] = {
        {Key::enter, ImGuiKey_Enter},    {Key::keypad_enter, ImGuiKey_KeypadEnter},
        {Key::escape, ImGuiKey_Escape},  {Key::backspace, ImGuiKey_Backspace},
        {Key::tab, ImGuiKey_Tab},        {Key::delete_forward, ImGuiKey_Delete},
        {Key::space, ImGuiKey_Space},    {Key::insert, ImGuiKey_Insert},
        {Key::home, ImGuiKey_Home},      {Key::end, ImGuiKey_End},
        {Key::left, ImGuiKey_LeftArrow}, {Key::right, ImGuiKey_RightArrow},
        {Key::up, ImGuiKey_UpArrow},     {Key::down, ImGuiKey_DownArrow},
    };
    for (const Run& run : runs) {
        if (key >= run.first && key <= run.last)
            return static_cast<ImGuiKey>(run.start + static_cast<int>(key) - static_cast<int>(run.first));
    }
    const auto* single = std::ranges::find(singles, key, &std::pair<Key, ImGuiKey>::first);
    return single == std::end(singles) ? ImGuiKey_None : single->second;
}

void feed_switch(ImGuiIO& io, const Window& window, Control control, bool down) {
    if (control.kind == Control::Kind::mouse_button) {
        static constexpr int buttons[] = {ImGuiMouseButton_Left, ImGuiMouseButton_Middle, ImGuiMouseButton_Right};
        if (control.code < std::size(buttons)) io.AddMouseButtonEvent(buttons[control.code], down);
    } else if (control.kind == Control::Kind::key) {
        const ImGuiKey key = to_imgui(window.by_letter(static_cast<Key>(control.code)));
        static constexpr ImGuiKey modifiers[] = {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt, ImGuiMod_Super};
        if (key >= ImGuiKey_LeftCtrl && key <= ImGuiKey_RightSuper)
            io.AddKeyEvent(modifiers[(key - ImGuiKey_LeftCtrl) % 4], down);
        if (key != ImGuiKey_None) io.AddKeyEvent(key, down);
    }
}

struct ImguiResources {
    explicit ImguiResources(gpu::Device& device) : pass(device) {}

    ui::TrianglePass pass;
    std::map<int, gpu::Texture> textures;
};

void follow_texture(gpu::Device& device, std::map<int, gpu::Texture>& textures, ImTextureData& data) {
    if (data.Status == ImTextureStatus_WantDestroy && data.UnusedFrames > 0) {
        textures.erase(data.UniqueID);
        data.SetTexID(ImTextureID_Invalid);
        data.SetStatus(ImTextureStatus_Destroyed);
    }
    if (data.Status == ImTextureStatus_Destroyed || data.Status == ImTextureStatus_WantDestroy) return;
    // After a lost device, one that ImGui takes for present is missing.
    const auto [found, missing] = textures.try_emplace(data.UniqueID);
    if (!missing && data.Status == ImTextureStatus_OK) return;
    const Extent size{static_cast<std::uint32_t>(data.Width), static_cast<std::uint32_t>(data.Height)};
    if (missing)
        found->second = device.texture("editor glyphs", {size, WGPUTextureFormat_RGBA8Unorm, WGPUTextureUsage_CopyDst});
    device.write_rows(found->second, 0, 0, size.width * 4,
                      std::as_bytes(std::span(data.Pixels, static_cast<std::size_t>(data.GetSizeInBytes()))));
    data.SetTexID(static_cast<ImTextureID>(data.UniqueID) + 1);
    data.SetStatus(ImTextureStatus_OK);
}

}  // namespace

bool is_key_down(const Window& window, Key place) { return ImGui::IsKeyDown(to_imgui(window.by_letter(place))); }

void feed_imgui(const Window& window, std::span<const InputEvent> events) {
    ImGuiIO& io = ImGui::GetIO();
    for (const InputEvent& event : events) {
        using enum InputEvent::Kind;
        switch (event.kind) {
            case press:
            case release: feed_switch(io, window, event.control, event.kind == press); break;
            case character: io.AddInputCharacter(event.id); break;
            case mouse_move: io.AddMousePosEvent(event.position.x, event.position.y); break;
            case wheel: io.AddMouseWheelEvent(-event.value.x, event.value.y); break;
            case focus_lost: io.AddFocusEvent(false); break;
            default: break;
        }
    }
    // The engine tells of a loss of focus alone, and all that it means here is that everything is let go.
    if (events.empty() || events.back().kind != InputEvent::Kind::focus_lost) io.AddFocusEvent(true);
}

void paint_imgui(gpu::Device& device, FrameGraph& graph) {
    static_assert(sizeof(ImDrawVert) == sizeof(ui::TrianglePass::Vertex));
    const ImDrawData& frame = *ImGui::GetDrawData();
    auto& [pass, textures] = device.resident<ImguiResources>();
    for (ImTextureData* data : *frame.Textures) follow_texture(device, textures, *data);
    for (const ImDrawList* list : frame.CmdLists) {
        const auto* vertices = reinterpret_cast<const ui::TrianglePass::Vertex*>(list->VtxBuffer.Data);
        const std::uint32_t first = pass.add_vertices({vertices, static_cast<std::size_t>(list->VtxBuffer.Size)});
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const auto texture = textures.find(command.TexRef._TexData->UniqueID);
            if (texture == textures.end()) continue;
            const ImVec4 clip = command.ClipRect;
            pass.draw({list->IdxBuffer.Data + command.IdxOffset, command.ElemCount}, first + command.VtxOffset,
                      &texture->second, {{clip.x, clip.y}, {clip.z, clip.w}});
        }
    }
    pass.add_to(graph, "editor", gpu::Target::window,
                {static_cast<std::uint32_t>(frame.DisplaySize.x), static_cast<std::uint32_t>(frame.DisplaySize.y)});
}

}  // namespace tactus::editor
