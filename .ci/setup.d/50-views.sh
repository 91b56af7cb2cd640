#!/usr/bin/env bash
# Provides Chromium with its driver, Prometheus with promtool, and the dashboard's type checker.

if ! hash chromium chromedriver prometheus promtool 2>/dev/null; then
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get -qq update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends \
    chromium chromium-driver prometheus
fi

export QUEUETALLY_TEST_NODE_MODULES=${XDG_CACHE_HOME:-$HOME/.cache}/queuetally-ci/dashboard/node_modules
if [ ! -x "$QUEUETALLY_TEST_NODE_MODULES/.bin/prettier" ]; then
  npm install --silent --no-save --ignore-scripts --prefix "${QUEUETALLY_TEST_NODE_MODULES%/*}" \
    typescript@5.9.3 uplot@1.6.30 prettier@3.6.2
fi
