# Run with cmake -DOUT=FOLDER -P. Writes the Python and the Lua probe there, each as one file, from their modules
# in core/probes. A module is listed after those that it uses.
cmake_minimum_required(VERSION 3.20)
set(probes ${CMAKE_CURRENT_LIST_DIR}/../core/probes)

# Python's modules share one scope in the file, so their top-level names must differ.
file(READ ${probes}/python/waydown_probe/__init__.py joined)
string(REPLACE "from .probe import Probe" "# flake8: noqa\nfrom __future__ import annotations" joined "${joined}")
foreach(name trace_file places scopes recorder blinker_signals pyglet_events pyglet_clock views probe)
  file(READ ${probes}/python/waydown_probe/${name}.py code)
  string(REGEX REPLACE "\nfrom (\\.[a-z_]+|__future__) import [^\n]*" "" code "${code}")
  string(APPEND joined "\n\n${code}")
endforeach()
file(WRITE ${OUT}/waydown_probe.py "${joined}")

# Each Lua module becomes a local of its own name, which is the name that the others require it under.
set(requires "local [a-z]+ = require\\(\"waydown_probe\\.[a-z]+\"\\)\n")
file(READ ${probes}/lua/waydown_probe/init.lua main)
string(REGEX MATCH "^(--[^\n]*\n)+" joined "${main}")
string(REPLACE "${joined}" "" main "${main}")
foreach(name json stack recorder hump)
  file(READ ${probes}/lua/waydown_probe/${name}.lua code)
  string(APPEND joined "\nlocal ${name} = (function()\n${code}end)()\n")
endforeach()
string(REGEX REPLACE "${requires}" "" joined "${joined}${main}")
file(WRITE ${OUT}/waydown_probe.lua "${joined}")
