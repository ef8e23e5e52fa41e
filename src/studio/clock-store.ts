import { create } from 'zustand';
import { type ClockLeap, clockLeap } from '../core/guard/journal-time';
import { acceptClock } from '../storage/indexeddb/clock';
import { readState } from '../storage/indexeddb/state';

/** The open question about the clock, if there is one. */
export const useClockQuestion = create<{ question?: { leap: ClockLeap; answer: (right: boolean) => void } }>(
  () => ({}),
);

let asking: Promise<boolean> | undefined;

async function ask(leap: ClockLeap): Promise<boolean> {
  const right = await new Promise<boolean>((answer) => useClockQuestion.setState({ question: { leap, answer } }));
  useClockQuestion.setState({ question: undefined });
  if (right) await acceptClock(leap);
  return right;
}

/** Whether records may be sealed by the present clock. It asks the user if that is over a year past the last record. */
export async function confirmClock(): Promise<boolean> {
  const leap = clockLeap(await readState(), Date.now());
  return !leap || (asking ??= ask(leap).finally(() => (asking = undefined)));
}
