// Where the tests' browsers are: a setting first, then PATH.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function find(setting, names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[setting] || candidates.find((file) => existsSync(file));
}

/** Undefined means Playwright's own Chromium. */
export const findChromium = () => find('CHROMIUM_PATH', ['chromium', 'chromium-browser', 'google-chrome']);

export const findFirefox = () => find('FIREFOX_PATH', ['firefox-esr', 'firefox']);
