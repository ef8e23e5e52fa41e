import { counted, formatNumber } from '../core/call/wording';
import { type ExpectationResult, runExpectations } from '../policy/expectations';
import { formatDiagnostic } from '../core/syntax/diagnostic';
import { decisionLine } from '../policy/explain/record-sentences';
import { warningsOfText } from '../policy/warnings/warnings';
import { Exit, Misuse, say, warn } from './output';
import { readPolicyFile } from './policy-file';

export async function testPolicy(file: string): Promise<void> {
  const policy = await readPolicyFile(file, "Give a policy's file.");
  if (!policy) return;
  if (policy.text.trim() === '') throw new Misuse(`${file} is empty. Give a file that holds a policy.`);
  warn(...warningsOfText(policy).map((warning) => `warning: ${file}: ${formatDiagnostic(warning)}`));

  const results = runExpectations(policy);
  const failed = results.filter(({ passed }) => !passed);
  if (failed.length > 0) process.exitCode = Exit.no;
  const share = `${formatNumber(failed.length || results.length)} of ${counted(results.length, 'expectation')}`;
  const summary =
    results.length === 0
      ? `${file} has no expect line, so nothing was tested.`
      : `${share} ${failed.length > 0 ? 'failed' : 'passed'}.`;
  await say([...failed.flatMap((result) => describe(file, result)), summary]);
}

function describe(file: string, { expectation, decision }: ExpectationResult): string[] {
  // The rules for other operations say nothing about the failure.
  const tried = decision.tried.filter(({ why }) => !why.startsWith('not for '));
  return [
    `${file}:${expectation.line}: ${expectation.text}`,
    `  got: ${decisionLine(decision)}`,
    ...tried.map(({ line, why }) => `  line ${line} did not apply: ${why}`),
  ];
}
