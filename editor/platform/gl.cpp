#include "editor/platform/gl.hpp"

#include <GLFW/glfw3.h>

#include <optional>
#include <vector>

#include "editor/platform/imgui_versions.hpp"
#include "editor/platform/texture.hpp"

namespace waydown::ui {
namespace {

template <class Function>
struct GlCall {
  explicit GlCall(const char* name) : call(reinterpret_cast<Function*>(glfwGetProcAddress(name))) {}
  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    call(arguments...);
  }

  Function* call;
};

struct GlCalls {
  GlCall<decltype(glViewport)> Viewport{"glViewport"};
  GlCall<decltype(glClear)> Clear{"glClear"};
  GlCall<decltype(glGenTextures)> GenTextures{"glGenTextures"};
  GlCall<decltype(glDeleteTextures)> DeleteTextures{"glDeleteTextures"};
  GlCall<decltype(glBindTexture)> BindTexture{"glBindTexture"};
  GlCall<decltype(glTexParameteri)> TexParameteri{"glTexParameteri"};
  GlCall<decltype(glTexImage2D)> TexImage2D{"glTexImage2D"};
  GlCall<decltype(glTexSubImage2D)> TexSubImage2D{"glTexSubImage2D"};
  GlCall<void(GLuint, GLuint)> BindSampler{"glBindSampler"};
};

std::optional<GlCalls> gl_calls;
std::vector<GLuint> retired_textures;
unsigned last_unbacked_texture = 0;

}  // namespace

void gl::load() { gl_calls = GlCalls{}; }

void gl::unload() {
  free_retired_textures();
  gl_calls.reset();
}

void gl::clear(int width, int height) {
  gl_calls->Viewport(0, 0, width, height);
  gl_calls->Clear(GL_COLOR_BUFFER_BIT);
}

void gl::use_filters_of_textures() {
  ImGui::GetBackgroundDrawList()->AddCallback(
      [](const ImDrawList*, const ImDrawCmd*) { gl_calls->BindSampler(0, 0); }, nullptr);
}

void gl::free_retired_textures() {
  gl_calls->DeleteTextures(static_cast<GLsizei>(retired_textures.size()), retired_textures.data());
  retired_textures.clear();
}

Texture::Texture(int width, int height, const void* rgba, Filter filter) : width_(width), height_(height) {
  if (!gl_calls) {
    name_ = ++last_unbacked_texture;
    return;
  }
  const GLint sampling = filter == Filter::nearest ? GL_NEAREST : GL_LINEAR;
  gl_calls->GenTextures(1, &name_);
  gl_calls->BindTexture(GL_TEXTURE_2D, name_);
  gl_calls->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, sampling);
  gl_calls->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampling);
  gl_calls->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl_calls->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  gl_calls->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

Texture::~Texture() {
  if (gl_calls && name_ != 0) retired_textures.push_back(name_);
}

void Texture::update(int x, int y, int w, int h, const void* rgba) {
  if (!gl_calls) return;
  gl_calls->BindTexture(GL_TEXTURE_2D, name_);
  gl_calls->TexSubImage2D(GL_TEXTURE_2D, 0, x, y, w, h, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}

ImTextureID Texture::id() const { return versions::texture_id(name_); }

}  // namespace waydown::ui
