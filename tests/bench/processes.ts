// What the browser's processes use, as Linux tells it. Elsewhere it finds nothing.
import { readdirSync, readFileSync } from 'node:fs';

const TICKS_A_SECOND = 100;

/** A process or thread may end at any moment. */
function unlessGone(read, nothing) {
  try {
    return read();
  } catch {
    return nothing;
  }
}

/** Memory that no file backs. */
function residentBytes({ id }) {
  const status = unlessGone(() => readFileSync(`/proc/${id}/status`, 'utf8'), '');
  return [...status.matchAll(/Rss(?:Anon|Shmem):\s+(\d+)/g)].reduce((sum, [, kilobytes]) => sum + kilobytes * 1024, 0);
}

function threadsOf({ id, type }) {
  return unlessGone(() => readdirSync(`/proc/${id}/task`), []).flatMap((thread) =>
    unlessGone(() => {
      const [, name, rest] = /\((.*)\) (.*)/s.exec(readFileSync(`/proc/${id}/task/${thread}/stat`, 'utf8'));
      const [user, system] = rest.split(' ').slice(11, 13).map(Number);
      return [{ thread, name: `${type}/${name}`, ticks: user + system }];
    }, []),
  );
}

export function meterProcesses(processes) {
  const memory = () => processes.reduce((sum, each) => sum + residentBytes(each), 0);
  const memoryBefore = memory();
  const ticksBefore = new Map(processes.flatMap(threadsOf).map(({ thread, ticks }) => [thread, ticks]));
  const latest = new Map();
  return {
    /** Gives the extra memory in use now. */
    sample() {
      for (const each of processes.flatMap(threadsOf)) latest.set(each.thread, each);
      return memory() - memoryBefore;
    },
    /** The kinds of thread that have worked most. */
    busiest() {
      const seconds = new Map();
      for (const { thread, name, ticks } of latest.values()) {
        seconds.set(name, (seconds.get(name) ?? 0) + (ticks - (ticksBefore.get(thread) ?? 0)) / TICKS_A_SECOND);
      }
      const ranked = [...seconds].sort((a, b) => b[1] - a[1]).slice(0, 7);
      return ranked.map(([name, spent]) => `${name} ${spent.toFixed(1)}`).join(', ');
    },
  };
}
