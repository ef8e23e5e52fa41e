// Where the time of a step goes, from V8's sampling profiler on the page's thread and every worker's.

const SHOWN = 16;

const nameOf = ({ functionName, lineNumber }) => functionName.slice(0, 24) || `(line ${lineNumber + 1})`;

/** Starts sampling. The result stops it, and gives a line for each of the functions with the most time of their own. */
export async function startProfile(page) {
  await page.tracing.start({ categories: ['-*', 'disabled-by-default-v8.cpu_profiler'] });
  return async () => {
    const { traceEvents } = JSON.parse(new TextDecoder().decode(await page.tracing.stop()));
    const keyOf = ({ pid, id }) => `${pid} ${id}`;
    const threads = new Map(traceEvents.filter(({ name }) => name === 'Profile').map((each) => [keyOf(each), each]));
    const names = new Map();
    const spent = { page: new Map(), workers: new Map() };
    for (const chunk of traceEvents.filter(({ name }) => name === 'ProfileChunk')) {
      const [id, { args }] = [keyOf(chunk), chunk];
      const { pid, tid } = threads.get(id);
      const times = pid === tid ? spent.page : spent.workers;
      const { nodes = [], samples = [] } = args.data.cpuProfile ?? {};
      for (const node of nodes) names.set(`${id} ${node.id}`, nameOf(node.callFrame));
      samples.forEach((node, index) => {
        const called = names.get(`${id} ${node}`);
        if (called !== '(idle)') times.set(called, (times.get(called) ?? 0) + args.data.timeDeltas[index] / 1000);
      });
    }
    return Object.entries(spent).map(([where, times]) => {
      const ranked = [...times].sort((a, b) => b[1] - a[1]);
      const total = ranked.reduce((sum, [, ms]) => sum + ms, 0);
      const shares = ranked.slice(0, SHOWN).map(([called, ms]) => `${called} ${((100 * ms) / total).toFixed(0)}%`);
      return `${where}, ${total.toFixed(0)} ms: ${shares.join(', ')}`;
    });
  };
}
