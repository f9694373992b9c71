const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  {rules: {'eqeqeq': ['error', 'smart'], 'max-len': ['error', 120], 'no-var': 'error', 'prefer-const': 'error'}},
  {files: ['**/*.cjs'], languageOptions: {globals: globals.node}},
  {
    files: ['**/*.js'],
    languageOptions: {
      sourceType: 'script',
      globals: {...globals.browser, module: 'writable', Phaser: 'readonly', waydown: 'readonly'},
    },
  },
  {files: ['core/probes/js/*.js'], languageOptions: {sourceType: 'module', globals: globals.node}},
];
