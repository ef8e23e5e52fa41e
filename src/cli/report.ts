import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Checkpoint } from '../core/journal/chain';
import { reportPage } from '../journal/report/page/page';
import { gatherReport, reportFaults, reportSentence } from '../journal/report/report';
import { readAmounts } from '../journal/report/request';
import { type Folder, inParts } from './folder';
import { keyFrom } from './key';
import type { Listing } from './list';
import { Exit, Misuse, warn, write } from './output';
import { verifyFolder } from './verify';

export interface ReportFlags extends Pick<Listing, 'since' | 'until' | 'agent'> {
  checkpoint?: Checkpoint;
  key?: string;
  total?: string[];
  out?: string;
  zip?: string;
}

/** A journal with a fault still gets its page, which says so. */
export async function report(folder: Folder, flags: ReportFlags): Promise<void> {
  const { since: start = -Infinity, until: end = Infinity, agent: agents = [], total = [], out, zip } = flags;
  const read = readAmounts(total.join(' '));
  if (!read.ok) throw new Misuse(`--total: ${read.message}`);
  if (folder.newer && folder.chainProblem !== undefined) throw new Misuse(folder.chainProblem);
  refuseOverwriting(folder, flags);

  const trust = { checkpoint: flags.checkpoint, key: await keyFrom(flags.key) };
  const { explanation: check } = await verifyFolder(folder, trust);
  const gathered = await gatherReport(inParts(folder), check, {
    start,
    end,
    agents,
    amounts: read.amounts,
    now: Date.now(),
  });
  const faults = reportFaults(gathered);
  if (faults.length > 0) process.exitCode = Exit.no;

  if (out === undefined) await write(reportPage(gathered));
  else writeFileSync(out, reportPage(gathered));
  warn(reportSentence(gathered), ...faults);
  const { period, records } = gathered.figures;
  if (zip !== undefined) await (await import('./period-zip')).writePeriodZip(folder, period.stretch, records, zip);
}

function refuseOverwriting({ path, files }: Folder, { out, zip }: ReportFlags): void {
  const real = (file: string) => (existsSync(file) ? realpathSync(file) : resolve(file));
  const taken = [path, ...files.map(({ file }) => file)].filter((file) => typeof file === 'string').map(real);
  for (const file of [out, zip]) {
    if (file === undefined) continue;
    if (taken.includes(real(file))) throw new Misuse(`${file} would be overwritten. Give another file's name.`);
    taken.push(real(file));
  }
}
