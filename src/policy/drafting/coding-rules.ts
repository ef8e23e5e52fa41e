// The rules for shell and file tools, by what their calls do.
import { counted, formatNumber } from '../../core/call/wording';
import { spellJson, spellName } from '../warnings/spell-path';
import { isReadingCommand, SECRET_PLACES } from './coding-tools';
import type { OperationEvidence } from './work';
import { commas, comment, type Paragraph, statement, type Test, textList } from './lines';

const MOST_SUGGESTED = 12;

const namesOf = (tools: OperationEvidence[]) => commas(tools.map(({ name }) => spellName(name)));
const total = (tools: OperationEvidence[], count: 'calls' | 'inProject') =>
  tools.reduce((sum, tool) => sum + tool[count], 0);

function shellRules(shells: OperationEvidence[], commands: Map<string, number>): Paragraph {
  const [first] = shells;
  if (!first) return { lines: [], tests: [] };
  const byUse = [...commands].sort(([, a], [, b]) => b - a);
  const seenReading = byUse.map(([name]) => name).filter(isReadingCommand);
  // `cd` is of use only before another command.
  const reading = seenReading.every((name) => name === 'cd') ? [] : seenReading;
  const others = byUse.filter(([name]) => !isReadingCommand(name)).slice(0, MOST_SUGGESTED);
  const test = (effect: Test['effect'], command: string): Test => ({
    effect,
    operation: first.name,
    rest: [`with ${spellJson({ [first.name === 'exec_command' ? 'cmd' : 'command']: command })}`, 'in "/project"'],
  });
  const lines = comment(
    `${counted(total(shells, 'calls'), 'shell call')}. Only the commands in them that just read are allowed.`,
  );
  if (reading.length > 0) {
    lines.push(...statement('ask', namesOf(shells), 'when writes "/**"'));
    lines.push(...statement('allow', namesOf(shells), 'when runs only', textList(reading)));
  }
  if (others.length > 0) {
    const counts = others.map(([name, calls]) => `${name} (${formatNumber(calls)})`);
    lines.push(
      ...comment(
        `Besides those, it ran ${counts.join(', ')}. Allow those that you trust with "runs only", or ask only about effects, as in does "deploy".`,
      ),
    );
  }
  lines.push(...statement('ask', namesOf(shells)));
  const tests = reading
    .filter((name) => name !== 'cd')
    .slice(0, 1)
    .flatMap((command) => [test('allow', command), test('ask', `${command} && rm -r build`)]);
  return { lines, tests: [...tests, test('ask', 'cat .env')] };
}

function fileRules(readers: OperationEvidence[], writers: OperationEvidence[]): Paragraph {
  const lines: string[] = [];
  if (readers.length > 0)
    lines.push(
      ...comment(`${counted(total(readers, 'calls'), 'call')} read files.`),
      ...statement('allow', namesOf(readers)),
    );
  if (writers.length > 0) lines.push('# Every other edit is asked about.', ...statement('ask', namesOf(writers)));
  return { lines, tests: [] };
}

export function codingRules(tools: OperationEvidence[], commands: Map<string, number>): Paragraph[] {
  if (tools.length === 0) return [];
  const ofKind = (wanted: OperationEvidence['kind']) => tools.filter(({ kind }) => kind === wanted);
  const writers = ofKind('file-writer');
  const [writes, inside] = [total(writers, 'calls'), total(writers, 'inProject')];
  const first = [
    ...(writes > 0
      ? comment(`${formatNumber(inside)} of ${counted(writes, 'edit')} stayed inside the working directory.`)
      : []),
    ...(writes > 0 && inside === writes ? statement('block', namesOf(writers), 'when writes outside "."') : []),
    ...comment('Secrets are usually kept in these places.'),
    ...statement('ask', namesOf(tools), 'when does "read secrets" or touches', textList(SECRET_PLACES)),
  ];
  return [
    { lines: first, tests: [] },
    fileRules(ofKind('file-reader'), writers),
    shellRules(ofKind('shell'), commands),
  ];
}
