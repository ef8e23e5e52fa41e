/** How far an approval of one thing that a call does can reach. */
export type Reach =
  /** It covers each later target with the same effect and `covers`, which is in words: `pushing branches to origin`. */
  | { reach: 'target'; covers: string }
  /** It covers only equal arguments. With `untold`, the text does not tell what the call runs at all. */
  | { reach: 'arguments' | 'untold' }
  /** The target is not to be had, so no approval is remembered. */
  | { reach: 'missing' | 'masked' | 'cut' };

/** `shown` is a few words for a person: `pushes fix-login to origin`. */
export type Aim = { shown: string } & Reach;

/** One thing that a call does. `effect` is one that `does` names, or else the test's verb, such as `writes`. */
export type Target = { effect: string } & Aim;

export const UNTOLD = 'hide what it runs';
