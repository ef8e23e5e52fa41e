import { recordsIn } from '../core/journal/lines';
import { bytesIn } from '../core/journal/source';
import { scanFile } from './open-files';

/** The greatest `ticket` or `seen` in some lines, and the lines to store: with `copy`, free of the file they lie in. */
async function prepare(lines: Blob, copy: boolean): Promise<{ ticket: number; blob: Blob }> {
  const bytes = await bytesIn(lines);
  let greatest = 0;
  for (const { outcome, decision, person } of recordsIn(bytes)) {
    for (const ticket of [outcome.ticket, decision.seen, person?.decision?.seen]) {
      if (ticket !== undefined && Number.isSafeInteger(ticket) && ticket > greatest) greatest = ticket;
    }
  }
  return { ticket: greatest, blob: copy ? new Blob([bytes]) : lines };
}

export const api = { scanFile, prepare };
