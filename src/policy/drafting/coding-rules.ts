// The rules for shell and file tools, by what their calls do.
import type { Effect } from '../../core/call/decision';
import { counted, formatNumber } from '../../core/call/wording';
import { sumOf } from '../sum';
import { spellJson } from '../warnings/spell-path';
import { isReadingCommand, SECRET_PLACES } from './coding-tools';
import { callsOf, OperationEvidence } from './work';
import { namesOf, textList, Writer } from './writer';

const MOST_SUGGESTED = 12;

function shellRules(out: Writer, shells: OperationEvidence[], commands: Map<string, number>): void {
  const [first] = shells;
  if (!first) return;
  const expect = (effect: Effect, command: string) => {
    const args = { [first.name === 'exec_command' ? 'cmd' : 'command']: command };
    out.expect(effect, first.name, `with ${spellJson(args)}`, 'in "/project"');
  };
  const byUse = [...commands].sort(([, a], [, b]) => b - a);
  const reading = byUse.map(([name]) => name).filter(isReadingCommand);
  // `cd` is of use only before another command.
  const example = reading.find((name) => name !== 'cd');
  const others = byUse.filter(([name]) => !isReadingCommand(name)).slice(0, MOST_SUGGESTED);
  out.paragraph();
  out.comment(`${counted(callsOf(shells), 'shell call')}. Only the commands in them that just read are allowed.`);
  if (example) {
    out.statement('ask', namesOf(shells), 'when writes "/**"');
    out.statement('allow', namesOf(shells), 'when runs only', textList(reading));
    expect('allow', example);
    expect('ask', `${example} && rm -r build`);
  }
  if (others.length > 0) {
    const counts = others.map(([name, calls]) => `${name} (${formatNumber(calls)})`);
    out.comment(
      `Besides those, it ran ${counts.join(', ')}. Allow those that you trust with "runs only", or ask only about effects, as in does "deploy".`,
    );
  }
  out.statement('ask', namesOf(shells));
  expect('ask', 'cat .env');
}

export function codingRules(out: Writer, tools: OperationEvidence[], commands: Map<string, number>): void {
  if (tools.length === 0) return;
  const ofKind = (wanted: OperationEvidence['kind']) => tools.filter(({ kind }) => kind === wanted);
  const [readers, writers] = [ofKind('file-reader'), ofKind('file-writer')];
  out.paragraph();
  if (writers.length > 0) {
    const [writes, inside] = [callsOf(writers), sumOf(writers, ({ inProject }) => inProject)];
    out.comment(`${formatNumber(inside)} of ${counted(writes, 'edit')} stayed inside the working directory.`);
    if (inside === writes) out.statement('block', namesOf(writers), 'when writes outside "."');
  }
  out.comment('Secrets are usually kept in these places.');
  out.statement('ask', namesOf(tools), 'when does "read secrets" or touches', textList(SECRET_PLACES));

  out.paragraph();
  if (readers.length > 0) {
    out.comment(`${counted(callsOf(readers), 'call')} read files.`);
    out.statement('allow', namesOf(readers));
  }
  if (writers.length > 0) {
    out.comment('Every other edit is asked about.');
    out.statement('ask', namesOf(writers));
  }
  shellRules(out, ofKind('shell'), commands);
}
