const stages = 'project|plan|compile|engine|evaluate|report';
const shared = 'cost|results|model|catalog|sql|diagnostics|io';

const createRule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    createRule(
      'stages-import-only-shared-modules',
      { path: `^src/(${stages})/` },
      { path: `^src/(${stages}|bundle|runtime|features|cli)/`, pathNot: '^src/$1/' },
    ),
    createRule(
      'shared-modules-import-only-each-other',
      { path: `^src/(${shared})/` },
      { path: `^src/(${stages}|bundle|runtime|features|cli)/` },
    ),
    createRule(
      'bundle-imports-only-shared-modules-and-yaml-nodes',
      { path: '^src/bundle/' },
      { path: `^src/(${stages}|runtime|features|cli)/`, pathNot: '^src/project/(yaml/node|limits)\\.ts$' },
    ),
    createRule('runtime-imports-no-feature', { path: '^src/runtime/' }, { path: '^src/(features|cli)/' }),
    createRule(
      'features-never-import-each-other',
      { path: '^src/features/([^/]+)/' },
      { path: '^src/(features|cli)/', pathNot: '^src/features/$1/' },
    ),
    createRule('only-runtime-opens-engines', { path: '^src/features/' }, { path: '^src/engine/' }),
    createRule('entry-points-import-no-stage', { path: '^src/(cli/|index\\.ts)' }, { path: `^src/(${stages})/` }),
    createRule(
      'pure-modules-do-no-io',
      { path: '^src/(bundle|plan|compile|evaluate|report|cost|results)/' },
      { path: '^((node:)?(fs|net|https?|child_process|os|process)($|/)|src/io/)' },
    ),
    createRule('no-cycles', {}, { circular: true }),
  ],
  options: { doNotFollow: { path: 'node_modules|^src/generated' }, tsPreCompilationDeps: true },
};
