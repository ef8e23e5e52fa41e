// What must not grow out of hand: a guarded call in a large journal, one large document, and thousands of history rules.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateCalls } from './calls';
import { generateJournal } from './journal';
import { policyText, RECORDED_RULES } from './rules';
import { openStudio, ROOT, settings } from './studio';
import { restoredStudio, timedImport } from './subjects';
import { note } from './table';
import { median, repeated } from './timing';

const HISTORY_POLICY = `let order = answer(get_order with same order_id in 7d)
block create_refund when order.total is present and order.total < 0
block create_refund when sum(amount of create_refund in 7d) + amount > 1000000000000
allow *`;

/** Runs in the page: refunds from the form, each from the press until its record's number is shown. */
async function refunds(count) {
  const { button, status, type, until } = window.bench;
  const recorded = () => /Allow.*#(\d+)/i.exec(status('Call result'))?.[1];
  await until(() => button('Call'));
  type(document.querySelectorAll('select')[1], 'create_refund');
  const times = [];
  while (times.length < count) {
    type('textarea', JSON.stringify({ order_id: `o-${(times.length % 50) + 1}`, amount: 1 }));
    await new Promise((resolve) => setTimeout(resolve, 20));
    const [before, started] = [recorded(), performance.now()];
    button('Call').click();
    times.push((await until(() => recorded() !== undefined && recorded() !== before)) - started);
  }
  return times;
}

/** An OpenAI chat transcript as one JSON document, with a key to mask in every 50th call. */
function writeDocument(file, count) {
  const runs = new Map();
  let id = 0;
  for (const { action, answer } of generateCalls(count, 11)) {
    if (!runs.has(action.run)) runs.set(action.run, [{ role: 'user', content: `Please see to ${action.run}.` }]);
    const args = ++id % 50 === 0 ? { ...action.arguments, api_key: `made-up-key-${id}` } : action.arguments;
    const call = {
      id: `call_${id}`,
      type: 'function',
      function: { name: action.operation, arguments: JSON.stringify(args) },
    };
    const content = JSON.stringify({ ...answer, echo: action, history: Array(6).fill(answer) });
    runs
      .get(action.run)
      .push({ role: 'assistant', content: null, tool_calls: [call] }, { role: 'tool', tool_call_id: call.id, content });
  }
  writeFileSync(file, JSON.stringify([...runs.values()].map((messages) => ({ messages }))));
}

export const LIMITS = {
  /** Each budget has a window of its own, so that no two share a history term. Nearly every refund meets them all. */
  async budgets() {
    const home = join(ROOT, 'budgets');
    await generateJournal(home, 10_000);
    const { studio } = await restoredStudio(home, 10_000);
    const budget = (_, at) =>
      `block create_refund when sum(amount of create_refund in ${24 + at}h) + amount > 1000000000\n`;
    await studio.savePolicy(Array.from({ length: 2000 }, budget).join('') + policyText(RECORDED_RULES));
    await studio.afresh('Tests');
    const ms = await studio.press('Replay the journal', 'Replay result', /^0 of 10,000 calls would change/);
    await studio.close();
    note('Replay of 10,000 calls under 2,000 budgets', { generated: ms });
  },

  /** From here on, the steps add to the journal. */
  async call(journal) {
    const studios = [await (await journal()).studio(), await openStudio()];
    for (const studio of studios) {
      await studio.savePolicy(HISTORY_POLICY);
      await studio.afresh('Agent');
    }
    const figures = await repeated(15 * settings.runs, async () => {
      const times = [];
      for (const studio of studios) times.push(median(await studio.page.evaluate(refunds, 5)));
      return { generated: times[0], ratio: times[0] / times[1] };
    });
    note('A guarded call', { ...figures, against: 'the time in an empty journal', atMost: 1.25 });
  },

  async document(journal) {
    const file = join(ROOT, 'transcript.json');
    writeDocument(file, 50_000);
    const ms = await timedImport(await (await journal()).studio(), 'allow *', [file], 50_000);
    note('Import of 50,000 calls in one 49 MB document', { generated: ms });
  },
};
