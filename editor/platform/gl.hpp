#pragma once

// The few OpenGL calls of our own. glad looks them up when the window opens, so the commands that need no
// display do not load a graphics driver.
namespace waydown::ui::gl {

/// Call with a current context; false if it lacks OpenGL 3.3. Until then, and after unload(), textures hold
/// only their size.
bool load();
void unload();

void clear(int width, int height);
/// Call first in each frame. Newer ImGui renderers bind a linear sampler, which would blur the pixel art.
void use_filters_of_textures();
/// Frees the textures that were destroyed in this frame, once it has been drawn.
void free_retired_textures();

}  // namespace waydown::ui::gl
