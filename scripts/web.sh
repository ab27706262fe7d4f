# shellcheck shell=bash
# The npm project in web/. Sourced by ./run.

# Installs the locked packages, unless this lock file's are there already.
install_web() (
  cd "$root/web" || exit
  if ! has_node; then
    echo "This command needs Node 18 or newer, and npm, first on PATH." >&2
    exit 1
  fi
  local stamp=node_modules/.installed-lock.json
  cmp -s package-lock.json "$stamp" || { npm ci --ignore-scripts >&2 && cp package-lock.json "$stamp"; }
)

# Runs one script of web/package.json.
web() { npm --prefix "$root/web" run --silent "$1"; }
