import type { Action } from '../../../core/call/action';
import { isObject } from '../../../core/call/json';
import { hiddenInside, MASK } from '../../../core/call/masked';
import { jsonText } from '../../../core/journal/canonical';
import { type JournalRecord, lastAction } from '../../../core/journal/record';
import { callWords } from '../../../policy/explain/call-words';
import { lastAnswersOf } from '../../../storage/indexeddb/run-answers';
import { AnswerView } from '../../kit/AnswerView';
import { OutcomeBadge } from '../../kit/Badge';
import { useLoaded } from '../../kit/use-loaded';
import { UserText } from '../../kit/UserText';
import { RecordLink } from '../../RecordLink';
import { reportProblem } from '../../shell/problems';

const SEARCHED = 30;
const SHOWN = 3;

/** The run's last answers, as they were when the card was opened. Undefined until they have been read. */
export function useRunAnswers({ run, agent, via }: Action, wanted: boolean): JournalRecord[] | undefined {
  return useLoaded(
    () => (wanted ? lastAnswersOf({ run, agent, via }, SEARCHED).catch(reportProblem) : undefined),
    [run, agent, via, wanted],
  ).value;
}

/** A short text among a call's arguments, such as an id, that an earlier call or its answer has as a whole word. */
function sharedValue({ arguments: args }: Action, record: JournalRecord): string | undefined {
  const words = new Set(jsonText([record.action.arguments, record.outcome.answer]).split(/[^\p{L}\p{N}_@.-]+/u));
  const values = isObject(args) ? Object.values(args) : [];
  return values.find(
    (value): value is string => typeof value === 'string' && value !== '' && value !== MASK && words.has(value),
  );
}

/** The last few answers, and the latest that mentions one of this call's values, which is the one laid open. */
export function RunAnswers({ action, records, folded }: { action: Action; records: JournalRecord[]; folded: boolean }) {
  if (records.length === 0) return null;
  const related = records.findLast((record) => sharedValue(action, record) !== undefined);
  const shown = records.filter((record, index) => record === related || index >= records.length - SHOWN);
  // A coding agent's last output seldom bears on its next command, and would push the buttons out of view.
  const isOpen = !folded && (related !== undefined || action.cwd === undefined);
  return (
    <details className="run-answers" aria-label="The run’s last answers" open={isOpen}>
      <summary className="muted small">The run’s last answers</summary>
      {shown.map((record) => {
        const { seq, outcome } = record;
        const action = lastAction(record).value;
        return (
          <details key={seq} open={record === (related ?? shown.at(-1))}>
            <summary className="truncate">
              <UserText className="mono">{`${action.operation} ${callWords(action).object}`}</UserText>
            </summary>
            <div className="run-answer" tabIndex={0} role="group" aria-label={`Answer of record ${seq}`}>
              <p className="row small">
                <OutcomeBadge status={outcome.status} />
                <RecordLink seq={seq} />
              </p>
              <AnswerView value={outcome.answer ?? null} hidden={hiddenInside('/outcome/answer', record)} />
            </div>
          </details>
        );
      })}
    </details>
  );
}
