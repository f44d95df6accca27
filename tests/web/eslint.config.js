import js from '@eslint/js';
import globals from 'globals';

const declared = (...names) => Object.fromEntries(names.map((name) => [name, 'readonly']));

export default [
  js.configs.recommended,
  { rules: { 'no-unused-vars': ['error', { caughtErrors: 'none' }], eqeqeq: 'error', 'prefer-const': 'error' } },
  { files: ['app/web/site/*.js'], languageOptions: { globals: { ...globals.browser, ...declared('hotlab_entry') } } },
  {
    files: ['app/web/bridge.js'],
    languageOptions: { globals: declared('addToLibrary', 'Module', 'UTF8ToString', 'stringToNewUTF8', 'hotlabZones') },
  },
  {
    // The tests hand functions to the page, which run there.
    files: ['tests/web/*.js'],
    languageOptions: { globals: { ...globals.node, ...globals.browser, ...declared('hotlab', 'hotlab_entry') } },
  },
];
