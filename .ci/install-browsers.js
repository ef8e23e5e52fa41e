// Installs the browsers that the tests drive, if the machine has none: Debian's packages where it can.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findChromium, findFirefox } from './browsers.js';

const run = (command) => execSync(command, { stdio: 'inherit' });
const onDebian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
const wanted = [findChromium() ? '' : 'chromium', findFirefox() ? '' : 'firefox-esr'].join(' ').trim();

if (wanted && onDebian) {
  const apt = `${process.getuid() === 0 ? '' : 'sudo -n '}env DEBIAN_FRONTEND=noninteractive apt-get`;
  try {
    run(`${apt} update && ${apt} install -y --no-install-recommends ${wanted} fonts-dejavu-core`);
  } catch {
    console.warn(`Could not install ${wanted} from Debian.`);
  }
}
if (!findChromium()) run('npx playwright install chromium');
if (!findFirefox()) console.warn('No Firefox on PATH or in FIREFOX_PATH, so its smoke test will be skipped.');
