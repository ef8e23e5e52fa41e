import { EMPTY_CHAIN } from '../../core/journal/chain';
import { announce, NEW_JOURNAL } from './changes';
import { database, writeDurably } from './database';
import { withEveryLock } from './locks';
import { RETENTION, type Retention } from './retention';
import { SEGMENT_STORES } from './segments';
import { CHECKED_SEGMENTS, FOLLOWED } from './settings';
import { DAMAGE, GIVEN_CHECKPOINTS, TREE } from './signing';
import { EMPTY_STATE, readState } from './state';
import { COPIED } from './usage';
import { WORKSPACE } from './workspace';

const RECORD_STORES = ['tail', 'outbox', 'ended', ...SEGMENT_STORES] as const;
/** The settings that speak of the old journal's records, or would bring its calls back. */
const FORGOTTEN = [COPIED, WORKSPACE, FOLLOWED, 'followed-files', DAMAGE, TREE, GIVEN_CHECKPOINTS, CHECKED_SEGMENTS];

/**
 * In one transaction, removes every record and starts again at #1, with a note of where the old journal ended.
 * `head` is the hash of the last record that the user knew of.
 */
export async function startNewJournal(head: string): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  if (held.some(({ name }) => name === 'okay-guard:import')) {
    throw new Error('An import is under way. Let it end or cancel it, then try again.');
  }
  const replace = async () => {
    const { generation, chain, ticket, clock } = await readState();
    if (chain.head.hash !== head)
      throw new Error('A call was recorded just now. Download the journal again, if you want it.');
    if ((await (await database()).count('pending')) > 0) {
      throw new Error('A call is waiting or under way. Answer it or let it end, then try again.');
    }
    const started = { time: new Date().toISOString(), after: chain.head };
    await writeDurably(['state', 'settings', ...RECORD_STORES], async (tx) => {
      const settings = tx.objectStore('settings');
      const { keep } = ((await settings.get(RETENTION)) as Retention | undefined) ?? {};
      await Promise.all([
        ...RECORD_STORES.map((name) => tx.objectStore(name).clear()),
        ...FORGOTTEN.map((key) => settings.delete(key)),
        settings.put({ keep }, RETENTION),
        tx
          .objectStore('state')
          .put(
            { ...EMPTY_STATE, generation: generation + 1, ticket, clock, chain: { ...EMPTY_CHAIN, started } },
            'journal',
          ),
      ]);
    });
    // Before the locks go, so that an import which waits for them is stopped first.
    announce(NEW_JOURNAL);
  };
  await withEveryLock(replace);
}
