import type { DiffLine } from '../../../policy/explain/work';

const CONTEXT = 2;
const FEWEST_FOLDED = 3;

const isChange = ({ kind }: DiffLine) => kind === 'added' || kind === 'removed';

/** The lines, with a count in the place of each stretch that is far from every change. */
export function foldUnchanged(lines: DiffLine[]): (DiffLine | number)[] {
  if (!lines.some(isChange)) return lines;
  const stretches: DiffLine[][] = [];
  let far: DiffLine[] | undefined;
  for (const [at, line] of lines.entries()) {
    if (line.kind !== 'same' || lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(isChange))
      far = undefined;
    else if (far) {
      far.push(line);
      continue;
    } else far = [line];
    stretches.push(far ?? [line]);
  }
  return stretches.flatMap<DiffLine | number>((each) => (each.length < FEWEST_FOLDED ? each : each.length));
}
