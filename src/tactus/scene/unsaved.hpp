#pragma once

namespace tactus {

/// An entity that code has spawned, such as a camera that the App keeps, and what it is made of: saved games neither
/// hold nor replace it or its descendants, but for what it has picked up in play. Links to what is saved hold through a
/// load. Every UI node has it.
struct Unsaved {};

}  // namespace tactus
