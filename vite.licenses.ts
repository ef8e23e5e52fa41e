// Writes `licenses.txt` beside a build: the notices of every library and font that went into it. Vite's own list
// leaves out what only a worker uses, fonts, and the builds that ours start.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i;

const bundled = new Set<string>();

/** Give this to every build whose output is shipped. */
export const noteLibraries: Plugin = {
  name: 'note-libraries',
  generateBundle(_, bundle) {
    for (const output of Object.values(bundle)) {
      for (const path of output.type === 'chunk' ? output.moduleIds : output.originalFileNames) {
        const [folder] = PACKAGE_FOLDER.exec(path.replaceAll('\\', '/').replace('\0', '')) ?? [];
        if (folder !== undefined) bundled.add(resolve(folder));
      }
    }
  },
};

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && NOTICE_FILE.test(file.name),
  );
  const texts = files.map((file) => readFileSync(join(folder, file.name), 'utf8').trim());
  if (texts.length === 0) {
    texts.push(
      `By ${author?.name ?? author ?? 'its authors'}. Its package has no licence file, and names these terms: https://spdx.org/licenses/${license}.html`,
    );
  }
  return [`${'='.repeat(80)}\n${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** Put it last. `more` names the packages that reach the output by another way than the bundler. */
export function writeLicenses(more: string[] = []): Plugin {
  return {
    name: 'write-licenses',
    apply: 'build',
    closeBundle: {
      order: 'post',
      sequential: true,
      handler(error) {
        if (error) return;
        const folders = [...bundled, ...more.map((name) => resolve('node_modules', name))];
        const notices = [...new Set(folders.map(noticeOf))].sort();
        // The mark makes a browser read it as UTF-8, whatever the file server says.
        const text = [
          '\uFEFFokay-guard includes the following libraries and fonts, under their own licences.',
          ...notices,
        ];
        writeFileSync(join(this.environment.config.build.outDir, 'licenses.txt'), `${text.join('\n\n')}\n`);
      },
    },
  };
}
