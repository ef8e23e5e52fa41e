import { useState } from 'react';
import { meetsSample } from '../../../connections/shop/policy';
import { keepsRequests } from '../../../core/policy/requests';
import { sectionNaming } from '../../../policy/recipes/sections';
import { Checkbox } from '../../kit/Field';
import { showPolicyLine, usePolicy } from '../../policy-store';
import { reportProblem } from '../../shell/problems';
import { CODING_AGENTS } from './kinds';
import { type Start, startKeeping, startRules } from './start-rules';

const STARTS: { start: Start; title: string; about: string }[] = [
  {
    start: 'coding',
    title: 'Use the coding recipe',
    about: 'Routine work goes ahead, and the rest waits for you. It keeps requests, ticked or not.',
  },
  { start: 'ask', title: 'Ask about everything', about: 'Each call waits here until you answer.' },
  { start: 'watch', title: 'Only watch', about: 'Each call goes ahead, and is recorded.' },
];

export function StartingRules({ agent }: { agent: string }) {
  const policy = usePolicy((state) => state.inForce?.policy);
  const [keep, setKeep] = useState(false);
  if (!policy) return null;
  const section = sectionNaming(policy, agent);
  const shared =
    policy.sections.length > 0 &&
    policy.rules.some((rule) => rule.section === undefined) &&
    ' The rules above the first section come first.';
  const kept = keepsRequests(policy, agent);
  /** Before there is a section, the choice waits for one. */
  const onKeep = (chosen: boolean) => {
    setKeep(chosen);
    if (section)
      void startKeeping(agent)
        .catch(reportProblem)
        .finally(() => setKeep(false));
  };
  const keepRequests = (
    <>
      <Checkbox label="Keep requests" checked={kept || keep} disabled={kept} onChecked={onKeep} />
      <p className="muted small">
        With the line <code>keep requests</code>, each record holds what the agent’s user wrote before the call, with
        secrets masked. Records are for ever, and travel in downloads, receipts and webhooks.{' '}
        {kept ? 'To stop, take the line out of the policy.' : 'Without it, none of those words are stored.'}
      </p>
    </>
  );
  if (section) {
    return (
      <>
        <p className="muted">
          The policy has a section for it, at{' '}
          <button type="button" className="link" onClick={() => showPolicyLine(section.line)}>
            line {section.line}
          </button>
          .{shared}
        </p>
        {keepRequests}
      </>
    );
  }
  return (
    <div className="stack starting-rules">
      <div>
        {STARTS.filter(({ start }) => start !== 'coding' || CODING_AGENTS.includes(agent)).map(
          ({ start, title, about }) => (
            <button key={start} type="button" onClick={() => void startRules(agent, start, keep).catch(reportProblem)}>
              <strong>{title}</strong>
              <span className="muted small">{about}</span>
            </button>
          ),
        )}
      </div>
      {keepRequests}
      <p className="muted small">
        {meetsSample(policy, agent)
          ? "Until you choose, the sample shop's policy blocks nearly all that it does."
          : 'Or choose none, and your policy decides as it stands.'}{' '}
        A choice adds a section to the policy, and changes nothing for other agents
        {CODING_AGENTS.includes(agent) && ', except that the three coding agents share the recipe'}.{shared}
      </p>
    </div>
  );
}
