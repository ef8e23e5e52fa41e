// The peers, run in Node on one thread. They are installed beside the generated journals, never in the project.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { generateCalls } from './calls';
import { cedarText, NEW_RULES, referenceEffect } from './rules';
import { ROOT } from './studio';
import { lazy, repeated, timed } from './timing';

const PEERS = ['@microsoft/agent-governance-sdk@4.0.0', '@cedar-policy/cedar-wasm@4.13.0'];
const AUDIT_ENTRIES = 100_000;
const CEDAR_CALLS = 20_000;

const installed = lazy(() => {
  const folder = join(ROOT, 'peers');
  execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--silent', ...PEERS], { stdio: 'inherit' });
  return createRequire(join(folder, 'index.js'));
});

/** How many a second, as the median of three runs. */
const rateOf = async (count, work) =>
  (await repeated(3, async () => ({ rate: (count * 1000) / (await timed(work)) }))).rate;

const auditLog = lazy(() => {
  const { AuditLogger } = installed()('@microsoft/agent-governance-sdk');
  const logger = new AuditLogger({ maxEntries: AUDIT_ENTRIES });
  for (const { action } of generateCalls(AUDIT_ENTRIES)) {
    // With its time and two hashes, an entry is then about 1 KB.
    logger.log({ agentId: action.agent, action: JSON.stringify(action).padEnd(760, ' x'), decision: 'allow' });
  }
  return logger;
});

export function auditLoggerRate() {
  const logger = auditLog();
  return rateOf(AUDIT_ENTRIES, () => assert.equal(logger.verify(), true));
}

export function cedarRate() {
  const cedar = installed()('@cedar-policy/cedar-wasm/nodejs');
  assert.equal(cedar.preparsePolicySet('rules', { staticPolicies: cedarText(NEW_RULES) }).type, 'success');
  const actions = [...generateCalls(CEDAR_CALLS)].map(({ action }) => action);
  const expected = actions.map((action) => referenceEffect(NEW_RULES, action) === 'allow');
  const allows = ({ agent, operation, service, arguments: context }) =>
    cedar.statefulIsAuthorized({
      principal: { type: 'Agent', id: agent },
      action: { type: 'Action', id: operation },
      resource: { type: 'Service', id: service },
      context,
      preparsedPolicySetId: 'rules',
      entities: [],
    }).response.decision === 'allow';
  return rateOf(CEDAR_CALLS, () => assert.deepEqual(actions.map(allows), expected));
}
