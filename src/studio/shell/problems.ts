import { create } from 'zustand';
import { messageOf } from '../../core/call/wording';

/** The latest failure of work that has no place of its own on the screen. */
export const useProblem = create<{ message?: string }>(() => ({}));

export function reportProblem(error: unknown): undefined {
  useProblem.setState({ message: messageOf(error) });
}
