import { expose } from 'comlink';
import { recordsIn } from '../journal/lines';
import { scanFile } from './open-files';

/** The greatest `ticket` or `seen` in some lines. */
async function greatestTicket(lines: Blob): Promise<number> {
  let greatest = 0;
  for (const { outcome, decision, person } of recordsIn(new Uint8Array(await lines.arrayBuffer()))) {
    for (const ticket of [outcome.ticket, decision.seen, person?.decision?.seen]) {
      if (ticket !== undefined && Number.isSafeInteger(ticket) && ticket > greatest) greatest = ticket;
    }
  }
  return greatest;
}

const api = { scanFile, greatestTicket };

export type OpenWorker = typeof api;
expose(api);
