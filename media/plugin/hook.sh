# Starts the guard on the editor's own runtime, which src/extension/hook-launcher.ts names.
# The host's shell sources this file, so it needs no executable bit and costs no extra process.
plugin=${GATEBOARD_PLUGIN:-$CLAUDE_PLUGIN_ROOT}
runtime=${GATEBOARD_RUNTIME:-}
if [ -z "$runtime" ] && [ -f "$plugin/runtime" ]; then IFS= read -r runtime <"$plugin/runtime"; fi
[ -x "$runtime" ] || runtime=node
export ELECTRON_RUN_AS_NODE=1
exec "$runtime" "$plugin/../../dist/hook.cjs"
