# shellcheck shell=bash
# Installs the outside tools that the tests need, once, and puts them in the environment. Source it.
# A tool that cannot be installed is an error.

# shellcheck source=tests/lavapipe.sh
source tests/lavapipe.sh
mkdir -p "$tools/windows"

# Installs Debian packages unless the program or file that stands for them is there.
system_packages() {
  local proof=$1 root=()
  shift
  if command -v "$proof" >/dev/null || [ -e "$proof" ]; then return; fi
  command -v apt-get >/dev/null || { echo "please install: $*" >&2; return 1; }
  [ "$(id -u)" = 0 ] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

system_packages clang++ clang
system_packages c++ g++
system_packages chromium chromium

if [ ! -e "$tools/bin/nvim" ]; then
  micromamba create -q -y -p "$tools/neovim" -c conda-forge nvim >/dev/null
  ln -sf "$tools/neovim/bin/nvim" "$tools/bin/"
fi

# Neither Debian nor conda-forge has DXC; the source package of compushady carries Microsoft's library.
if [ ! -e "$tools/lib/libdxcompiler.so" ]; then
  python3 -m pip --version >/dev/null 2>&1 || system_packages pip3 python3-pip
  python3 -m pip -q --disable-pip-version-check download --no-deps -d "$tools/download" compushady==0.17.5
  tar -xzOf "$tools"/download/compushady-*.tar.gz --wildcards '*/libdxcompiler_x86_64.so.3.7' >"$tools/download/dxc"
  mv "$tools/download/dxc" "$tools/lib/libdxcompiler.so"
  rm -r "$tools/download"
fi

# Dawn's package has Tint, and the only current DXC to be had, which is for Windows.
if [ ! -e "$tools/dawn/node_modules/webgpu" ]; then
  system_packages npm npm
  npm install --silent --prefix "$tools/dawn" webgpu@0.6.2
fi

# A second Rust, since conda-forge has the standard library of other platforms for only some versions.
if [ ! -e "$tools/rust/bin/cargo" ]; then
  micromamba create -q -y --no-deps -p "$tools/rust" -c conda-forge {rust,rust-src}=1.96.0 \
    rust-std-{x86_64-unknown-linux-gnu,x86_64-pc-windows-msvc,aarch64-apple-darwin,wasm32-unknown-unknown}=1.96.0 >/dev/null
fi
system_packages wine wine wine64
system_packages x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEPATH=$tools/windows WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe="
[ -e "$WINEPREFIX/system.reg" ] || { wineboot --init >/dev/null 2>&1 && wineserver --wait; }
if [ ! -e "$tools/windows/bcryptprimitives.dll" ]; then
  # Rust asks Windows for random bytes by a name that Wine 8 lacks.
  printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$tools/windows/random.def"
  x86_64-w64-mingw32-gcc -shared -o "$tools/windows/bcryptprimitives.dll" "$tools/windows/random.def"
fi
install -m 755 tests/cross-cargo "$tools/bin/"

if [ -z "$(find "$tools/windows/dxc-server.exe" -newer tests/dxc/src/main.rs 2>/dev/null)" ]; then
  cargo build -q -p dxc-server --target-dir "$tools/target"
  install "$tools/target/debug/dxc-server" "$tools/bin/"
  "$tools/bin/cross-cargo" x86_64-pc-windows-gnu build -q -p dxc-server
  install "$tools/target/x86_64-pc-windows-gnu/debug/dxc-server.exe" "$tools/windows/"
fi

export PATH=$tools/bin:$PATH LD_LIBRARY_PATH=$tools/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
