// The way back from a clock that was ahead. Only a person's word takes it, since it can refill a budget.
import { EVALUATOR } from '../call/decision';
import { type Draft, VIA_CLOCK } from '../journal/record';
import { journalTimeAhead } from './journal-time';
import { changeOf } from './sequencer';
import type { Store } from './store';

/**
 * Seals a record at `now` that says what happened, and the journal goes on from that time. `from` is the journal's
 * time as the person was shown it: nothing is done if it is another by now.
 */
export function setTimeBack(store: Store, from: string, now: number, id: string): Promise<void> {
  return store.exclusive(async () => {
    const state = await store.state();
    if (journalTimeAhead(state, now) !== from) return;
    const [{ policy, hash }, approvals] = await Promise.all([store.policy(), store.approvals()]);
    const time = new Date(now).toISOString();
    const because = `A person confirmed that the clock had been ahead, and set the journal’s time back from ${from} to ${time}. Earlier records keep their times.`;
    const draft: Draft = {
      id,
      action: {
        service: 'okay-guard',
        operation: 'wrong_clock',
        agent: 'okay-guard',
        via: VIA_CLOCK,
        time,
        arguments: { from, to: time },
      },
      policy: { name: policy.name, hash },
      decision: { effect: 'block', by: 'guard', tried: [], because, evaluator: EVALUATOR, seen: state.ticket, time },
      outcome: { status: 'not-sent' },
      webhooks: [],
    };
    // An approval that was given under the wrong clock would last too long.
    await store.write({
      ...(await changeOf(state, time, [draft])),
      approvals: approvals.filter((approval) => approval.time <= time),
    });
  });
}
