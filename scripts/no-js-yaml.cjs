// gray-matter only splits here. Its YAML engine would look for more code in node_modules, so this is bundled instead.
exports.safeLoad = exports.safeDump = () => {
  throw new Error('js-yaml is not bundled.');
};
