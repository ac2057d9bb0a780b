#pragma once

namespace tactus {

/// An entity that code has spawned, such as a camera that the App keeps, and its descendants: saved games neither
/// hold nor replace them. Links between them and what is saved hold through a load. Every UI node has it.
struct Unsaved {};

}  // namespace tactus
