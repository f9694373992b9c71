#include "editor/platform/gl.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <vector>

#include "editor/platform/imgui_versions.hpp"
#include "editor/platform/texture.hpp"

namespace waydown::ui {
namespace {

bool gl_loaded = false;
std::vector<GLuint> retired_textures;
unsigned last_unbacked_texture = 0;

}  // namespace

bool gl::load() {
  gl_loaded = gladLoadGL(glfwGetProcAddress) >= GLAD_MAKE_VERSION(3, 3);
  return gl_loaded;
}

void gl::unload() {
  free_retired_textures();
  gl_loaded = false;
}

void gl::clear(int width, int height) {
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT);
}

void gl::use_filters_of_textures() {
  ImGui::GetBackgroundDrawList()->AddCallback(
      [](const ImDrawList*, const ImDrawCmd*) { glBindSampler(0, 0); }, nullptr);
}

void gl::free_retired_textures() {
  glDeleteTextures(static_cast<GLsizei>(retired_textures.size()), retired_textures.data());
  retired_textures.clear();
}

Texture::Texture(int width, int height, const void* rgba, Filter filter) : width_(width), height_(height) {
  if (!gl_loaded) {
    name_ = ++last_unbacked_texture;
    return;
  }
  const GLint sampling = filter == Filter::nearest ? GL_NEAREST : GL_LINEAR;
  glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, sampling);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampling);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

Texture::~Texture() {
  if (gl_loaded && name_ != 0) retired_textures.push_back(name_);
}

void Texture::update(int x, int y, int w, int h, const void* rgba) {
  if (!gl_loaded) return;
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, w, h, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

ImTextureID Texture::id() const { return versions::texture_id(name_); }

}  // namespace waydown::ui
