/** A step is about the work of reading one word. */
const MOST_STEPS = 100_000;
const CHARACTERS_A_STEP = 32;

export class TooLong extends Error {}

/** Counts the work of reading one call. It counts steps and not time, so that replay stops at the same place. */
export class Budget {
  spent = 0;

  /** Throws TooLong once the call has had more work than it is worth. */
  spend(steps: number): void {
    if ((this.spent += steps) > MOST_STEPS) throw new TooLong();
  }

  spendOn(texts: string[], textsAStep = 1): void {
    let characters = 0;
    for (const text of texts) characters += text.length;
    this.spend(texts.length / textsAStep + characters / CHARACTERS_A_STEP);
  }
}
