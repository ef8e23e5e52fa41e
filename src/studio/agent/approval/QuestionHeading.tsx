import { ChevronDown, Clock } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Action } from '../../../core/call/action';
import { formatDuration } from '../../../core/call/wording';
import { callWords, shortPath } from '../../../policy/explain/call-words';
import { Badge } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { LongText, UserText } from '../../kit/UserText';
import { isFromElsewhere } from '../connect/callers';

interface HeadingProps {
  id: string;
  action: Action;
  deadline: number;
  /** Given while the card is brief, and so leaves out the call's labels. */
  onDetails?: () => void;
}

/** A long path by its last names. The call below it shows the whole. */
function endOf(path: string, most = 44): string {
  return path.length <= most ? path : `…${path.slice(-most).replace(/^[^\\/]*(?=[\\/])/, '')}`;
}

/** Who wants to do what, and where. */
export function QuestionHeading({ id, action, deadline, onDetails }: HeadingProps) {
  const brief = onDetails !== undefined;
  const { agent, service, operation, via, cwd, workdir, labels = {} } = action;
  const { kind, verb, object } = callWords(action);
  const what =
    { other: 'call', command: 'run a command' }[kind as string] ??
    `${verb} ${kind === 'file' ? endOf(object) : object}`;
  const facts = [
    ['on', service === agent && isFromElsewhere(via) ? undefined : service],
    ['in', cwd && (brief ? endOf(cwd, 24) : cwd)],
    ['from', workdir && shortPath(workdir, action)],
    ['via', isFromElsewhere(via) && !(brief && via === 'relay') ? via : undefined],
  ];
  const shownLabels = brief ? [] : Object.entries(labels).filter(([name]) => name !== 'call');
  return (
    <header className="row question-heading">
      <div className="row question-title">
        <p>
          <UserText>{agent}</UserText> wants to <UserText>{what}</UserText>
        </p>
        <h3 id={id} className={kind === 'other' ? undefined : 'question-tool'}>
          <LongText limit={200}>{operation}</LongText>
        </h3>
        <dl className="question-facts small">
          {[...facts, ...shownLabels].map(
            ([name = '', text], index) =>
              text !== undefined && (
                <div key={index} className={index < facts.length ? 'baseline' : 'baseline question-label'}>
                  <dt>
                    <UserText>{name}</UserText>
                  </dt>
                  <dd className="mono">
                    <UserText>{text}</UserText>
                  </dd>
                </div>
              ),
          )}
        </dl>
      </div>
      <div className="row">
        {brief && (
          <Button kind="quiet" icon={ChevronDown} onClick={onDetails}>
            Details
          </Button>
        )}
        <TimeLeft deadline={deadline} />
      </div>
    </header>
  );
}

function TimeLeft({ deadline }: { deadline: number }) {
  const [now, setNow] = useState(() => Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <Badge tone="warn" icon={Clock} title="If nobody answers by then, it is not sent.">
      <span className="numeric">{formatDuration(Math.max(1000, deadline - now))} left</span>
    </Badge>
  );
}
