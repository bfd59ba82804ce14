# shellcheck shell=bash
# Installs lavapipe and Vulkan's tools, once. Source it, and put `$tools/lib` on the library path.

tools=${SLANG_TEST_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/slang-for-cargo}
mkdir -p "$tools/bin" "$tools/lib"
export SLANG_TEST_TOOLS=$tools

command -v micromamba >/dev/null || { echo "please install micromamba" >&2; return 1; }

# The lavapipe in Debian 12 has no mesh shaders, ray tracing or cooperative matrices.
vulkan=$tools/vulkan
if [ ! -e "$tools/layers/validation.json" ]; then
  micromamba create -q -y -p "$vulkan" -c conda-forge \
    spirv-tools glslang mesa-lavapipe libvulkan-loader vulkan-validation-layers >/dev/null
  # Only these are exposed, since the environment's other libraries would shadow the system's.
  # The C++ runtime is among them because a test that has loaded the system's older one could not load lavapipe.
  ln -sf "$vulkan"/lib/{libvulkan.so.1,libstdc++.so.6} "$tools/lib/"
  mkdir -p "$tools/layers"
  sed "s|\"library_path\": *\"[^\"]*\"|\"library_path\": \"$vulkan/lib/libVkLayer_khronos_validation.so\"|" \
    "$vulkan/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json" >"$tools/layers/validation.json"
fi
[ -e "$tools/bin/spirv-opt" ] || ln -sf "$vulkan"/bin/{spirv-val,spirv-dis,spirv-opt,glslangValidator} "$tools/bin/"
export VK_LAYER_PATH=$tools/layers
drivers=("$vulkan"/share/vulkan/icd.d/lvp_icd*.json)
export VK_DRIVER_FILES=${drivers[0]} VK_ICD_FILENAMES=${drivers[0]}

export WGPU_BACKEND=vulkan WGPU_VALIDATION=0 MESA_SHADER_CACHE_DISABLE=true XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-/tmp}
